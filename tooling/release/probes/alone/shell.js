import assert from 'node:assert/strict'
import { createGate } from '@reins/core'
import { shellGuard } from '@reins/handlers/shell'

export async function probe() {
  const gate = createGate({ handlers: [shellGuard({ tools: 'bash', readOnly: true, deny: ['rm'] })] })
  const run = await gate.open({ sessionId: 'probe', invocationId: crypto.randomUUID() })
  const judge = async (command) => {
    const outcome = await run.execute({ name: 'bash', toolUseId: command, input: { command } }, () => 'not run')
    return outcome.kind
  }
  assert.equal(await judge('ls | wc -l'), 'done')
  assert.equal(await judge('ls && rm x'), 'blocked')
}
