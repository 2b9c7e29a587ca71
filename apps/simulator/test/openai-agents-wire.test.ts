import { expect, test } from 'vitest'
import { openaiAgentsHost } from '../src/hosts/openai-agents.ts'
import { openaiService } from '../src/model/openai/service.ts'
import { FAULTS, Script } from '../src/model/script.ts'

const user = { role: 'user', content: 'Hi' }
const call = { type: 'function_call', call_id: 'c', name: 'pay', arguments: '{}' }
const output = { type: 'function_call_output', call_id: 'c', output: 'ok' }

test.each([
  [[], 'no input'],
  [[user, call, user], 'No tool output found for function call c'],
  [[user, output], 'No tool call found'],
  [[user, { ...call, name: 'p y' }, output], 'name does not match'],
  [[user, { ...call, call_id: 'c'.repeat(65) }], '64 characters'],
  [[user, { type: 'reasoning', id: 'rs_1' }, user], 'reasoning item'],
  [[user, { ...call, id: 'fc' }, output, { ...call, id: 'fc' }, output], 'used twice'],
  [[{ role: 'assistant', content: [{ type: 'input_text', text: 'Hi' }] }], 'cannot hold input_text'],
])('the service refuses %j', async (input, message) => {
  const script = new Script(['Hello'])
  const { status } = await openaiService(script)('/v1/responses', JSON.stringify({ model: 'm', input }))
  expect([status, script.refusals, script.requests]).toEqual([400, [expect.stringContaining(message)], []])
})

test.each([false, true])('no fault lets a call run, streaming: %s', async (streaming) => {
  const ran = []
  const tools = [{ name: 'pay', description: '', inputSchema: { type: 'object' }, run: () => ran.push('pay') }]
  const send = (fault) =>
    openaiAgentsHost([{ calls: [{ name: 'pay' }], fault }, 'Done'], { transport: 'memory' })
      .start({ tools, sessionId: 's', streaming })
      .send('Go')
  for (const fault of FAULTS) await expect(send(fault), fault).rejects.toThrow()
  expect(ran).toEqual([])
  expect([(await send(undefined)).reply, ran]).toEqual(['Done', ['pay']])
})
