import { type Options, query } from '@anthropic-ai/claude-agent-sdk'
import { gateHooks } from '@reins/adapters/claude-agent-sdk'
import { createGate, type Store } from '@reins/core'
import { redact, requireApproval } from '@reins/handlers'
import { shellGuard } from '@reins/handlers/shell'

export function gatedOptions(store: Store): Options {
  const handlers = [
    shellGuard({ tools: 'Bash', readOnly: true }),
    requireApproval({ tools: ['*', '!Bash', '!Read', '!Glob', '!Grep', '!Agent'] }),
    redact({ kinds: ['secret'], at: ['results'] }),
  ]
  return { hooks: gateHooks(createGate({ handlers, store }), { principal: 'ci-bot', confirm: 'wait' }) }
}

export async function work(prompt: string, store: Store): Promise<void> {
  for await (const message of query({ prompt, options: gatedOptions(store) })) {
    if (message.type === 'result' && message.subtype === 'success') console.log(message.result)
  }
}
