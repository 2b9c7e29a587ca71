// Asks in the terminal about each tool named on the command line, each under a gate of its own.
import { createInterface } from 'node:readline/promises'
import { parseArgs } from 'node:util'
import { confirm, createGate } from '@reins/core'

const flag = { type: 'boolean' }
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { copy: { type: 'string' }, note: { type: 'string' }, trust: flag, chat: flag, guard: flag },
})
const first = new AbortController()
process.once('SIGUSR2', () => (chat ? chat.close() : first.abort()))

const chat = values.chat ? createInterface({ input: process.stdin, output: process.stdout }) : undefined
if (chat) console.log(`said ${await chat.question('you> ')}`)

const original = await import('../../src/index.ts')
const copy = values.copy ? await import(values.copy) : original
const ran = []
await Promise.all(
  positionals.map(async (name, index) => {
    const { HumanInTheLoop, requireApproval } = index === 0 ? original : copy
    const handlers = [
      values.guard
        ? requireApproval({ tools: name, ask: 'stdio' })
        : new HumanInTheLoop({ ask: 'stdio', enableTrust: values.trust }),
    ]
    if (values.note) handlers.push({ name: 'note', beforeToolCall: () => confirm(values.note) })
    const signal = index === 0 ? first.signal : undefined
    const run = await createGate({ handlers }).open({ sessionId: 's', invocationId: 'i', signal })
    await run.execute({ name, toolUseId: 't', input: { note: values.note } }, () => ran.push(name))
  }),
)
if (chat && !chat.closed) console.log(`said ${await chat.question('you> ')}`)
chat?.close()
console.log(`ran ${JSON.stringify(ran)}`)
