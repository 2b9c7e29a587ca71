// The notes that release 2's hooks left for the next hook. Never edit a fixture: see tooling/fixtures.ts.
import { confirm, createGate, deny, guide, memoryStore, proceed } from '@reins/core'
import { expect, test } from 'vitest'
import { storeFixture } from '../../../../tooling/fixtures.ts'
import { gateHooks } from '../../src/claude-agent-sdk/index.ts'

const SESSION = { session_id: 's', transcript_path: 'absent.jsonl', permission_mode: 'default' }
const BASH = { tool_name: 'Bash', tool_input: { command: 'echo hello' }, tool_use_id: 'call' }
const PROMPT = { prompt_id: 'prompt' }

async function stored(name, methods, write) {
  function hooksOn(store) {
    const gate = createGate({ handlers: [{ name: 'rule', ...methods }], store, processName: 'hook-1' })
    const hooks = gateHooks(gate, { principal: 'developer', confirm: 'defer', onWarning() {} })
    const fire = (hook_event_name, fields) =>
      hooks[hook_event_name][0].hooks[0]({ ...SESSION, hook_event_name, ...fields }, fields.tool_use_id, {
        signal: new AbortController().signal,
      })
    return { gate, fire }
  }
  const path = `${import.meta.dirname}/../fixtures/release-2/claude-${name}.json`
  const { store } = await storeFixture(path, memoryStore, async (store) => {
    const { fire } = hooksOn(store)
    await fire('UserPromptSubmit', { ...PROMPT, prompt: 'Say hello.' })
    await write(fire)
  })
  return hooksOn(store)
}

const deferred = () =>
  stored('deferred', { beforeToolCall: () => confirm('Run it?') }, (fire) => fire('PreToolUse', { ...PROMPT, ...BASH }))

test('a deferred call is allowed once', async () => {
  const { gate, fire } = await deferred()
  const [{ id }] = await Array.fromAsync(gate.pending())
  await gate.decide(id, { response: true, by: 'approver' })
  const resume = async () => (await fire('PreToolUse', BASH)).hookSpecificOutput.permissionDecision
  expect([await resume(), await resume()]).toEqual(['allow', 'deny'])
})

test('a new message cancels a deferred call', async () => {
  const { gate, fire } = await deferred()
  await fire('UserPromptSubmit', { prompt_id: 'next', prompt: 'Never mind.' })
  expect((await gate.list({ status: 'ended' })).approvals).toMatchObject([{ status: 'cancelled' }])
})

test("calls that were under way, a sub-agent's too, are settled by the next hook", async () => {
  const calls = [BASH, { ...BASH, agent_id: 'agent-1', agent_type: 'clerk' }]
  const { gate, fire } = await stored('running', { beforeToolCall: () => proceed() }, async (fire) => {
    for (const call of calls) await fire('PreToolUse', { ...PROMPT, ...call })
  })
  const { approvals } = await gate.list({ status: 'running' })
  for (const call of calls) await fire('PostToolUse', { ...PROMPT, ...call, tool_response: { stdout: 'hello' } })
  expect(await Promise.all(approvals.map(({ id }) => gate.get(id)))).toMatchObject([
    { status: 'done' },
    { status: 'done' },
  ])
})

test('blocked turns go on counting', async () => {
  const tool_calls = [{ ...BASH, tool_response: 'PreToolUse:Bash hook error: DENIED: No.' }]
  const blockedTurn = (fire) => fire('PostToolBatch', { ...PROMPT, tool_calls })
  const { fire } = await stored('blocked-turns', { beforeToolCall: () => deny('No.') }, async (fire) => {
    for (let turn = 1; turn < 8; turn++) await blockedTurn(fire)
  })
  expect(await blockedTurn(fire)).toMatchObject({ continue: false, stopReason: expect.stringContaining('8 turns') })
})

test('an agent that was stopped before it read withheld output stays stopped', async () => {
  const { fire } = await stored('halted', { afterToolCall: () => deny('Secret.') }, async (fire) => {
    await fire('PreToolUse', { ...PROMPT, ...BASH })
    await fire('PostToolUseFailure', { ...PROMPT, ...BASH, error: 'Exit code 1' })
  })
  expect(await fire('PreToolUse', { ...PROMPT, ...BASH, tool_use_id: 'next' })).toMatchObject({ continue: false })
})

test('retries of a final answer go on counting', async () => {
  const answer = (fire, stop_hook_active) =>
    fire('Stop', { ...PROMPT, stop_hook_active, last_assistant_message: 'Hi.' })
  const { fire } = await stored('retries', { afterModelCall: () => guide('Be polite.') }, async (fire) => {
    for (const isRetry of [false, true]) await answer(fire, isRetry)
  })
  expect([await answer(fire, true), await answer(fire, true)]).toMatchObject([
    { decision: 'block', reason: expect.stringContaining('Be polite.') },
    { continue: false, stopReason: expect.stringContaining('after 3 retries') },
  ])
})
