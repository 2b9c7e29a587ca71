import { createGate, deny, guide, proceed } from '@reins/core'
import { redact } from '@reins/handlers'
import { describe, expect, test } from 'vitest'
import { gateHooks } from '../../src/claude-agent-sdk/index.ts'
import { rig } from './rig.ts'

const turnsOf = ({ requests }) => requests.filter(({ tools }) => tools?.length)

describe('at set-up', () => {
  function warningsFor(handler) {
    const warnings = []
    gateHooks(createGate({ handlers: [{ name: 'h', ...handler }] }), { onWarning: (text) => warnings.push(text) })
    return warnings
  }

  test('a handler that could never run is refused', () => {
    expect(() => warningsFor({ beforeModelCall: proceed })).toThrow(/"h" acts at beforeModelCall.*would never run/)
  })

  test('a point that runs only in part is warned about', () => {
    expect(warningsFor({ beforeModelCall: proceed, beforeToolCall: proceed })).toEqual([
      expect.stringContaining('Only its other'),
    ])
    expect(warningsFor({ afterModelCall: proceed })).toEqual([expect.stringContaining('only the final answer')])
    expect(warningsFor({ beforeInvocation: proceed, beforeToolCall: proceed })).toEqual([])
    expect(warningsFor({ afterToolCall: proceed })).toEqual([expect.stringContaining('text that passes no hook')])
  })

  test.each([{ confirm: 'inbox' }, { waitMs: 0 }, { waitMs: Infinity }, { waitMS: 5 }, { onWarning: 'log' }])(
    '%o is refused',
    (options) => {
      expect(() => gateHooks(createGate({ handlers: [] }), options)).toThrow(
        expect.objectContaining({ code: 'invalid_config' }),
      )
    },
  )

  test("every hook blocks on failure, and the host's time-out is longer than the wait", () => {
    const hooks = gateHooks(createGate({ handlers: [] }), { waitMs: 7_200_000 })
    expect(new Set(Object.values(hooks).map(([{ onFailure }]) => onFailure))).toEqual(new Set(['block']))
    expect(hooks.PreToolUse[0].timeout).toBeGreaterThan(7200)
  })
})

describe("the user's message", () => {
  test.each([
    ['is denied', { name: 'no', beforeInvocation: () => deny('Off topic.') }, 'DENIED: Off topic.'],
    ['would be masked', redact({ at: ['input'] }), 'It may be sent as: Write to ['],
    ['meets a handler that throws', { name: 'broken', beforeInvocation: () => undefined }, 'the gate failed'],
  ])('never reaches the model if it %s', async (_, handler, told) => {
    const { run, claude, allThatModelRead } = await rig(['Hello.'], [handler])
    const { messages } = await run({}, 'Write to kept.secret@example.com')
    expect(turnsOf(claude)).toEqual([])
    expect(allThatModelRead()).not.toContain('kept.secret')
    expect(JSON.stringify(messages)).toContain(told)
  })
})

test("a user who types the host's own words for a resume is judged all the same", async () => {
  const { run, claude } = await rig(['Hello.'], [{ name: 'no', beforeInvocation: () => deny('No.') }])
  await run({}, 'Continue from where you left off.')
  expect(turnsOf(claude)).toEqual([])
})

describe('the final answer', () => {
  const editor = (wanted) => ({
    name: 'editor',
    afterModelCall: ({ stopData }) => (stopData.message.content[0].text === wanted ? proceed() : guide('Say more.')),
  })

  test('is asked for again with the feedback', async () => {
    const { run, allThatModelRead } = await rig(['Short.', 'Longer.'], [editor('Longer.')])
    expect((await run()).result.result).toBe('Longer.')
    expect(allThatModelRead()).toContain('[editor] Say more.')
  })

  test('is asked for again only `maxGuides` times', async () => {
    const { run, claude } = await rig([], [editor('Never.')], { gate: { maxGuides: 2 } })
    expect((await run()).result.terminal_reason).toBe('stop_hook_prevented')
    expect(turnsOf(claude)).toHaveLength(3)
  })
})
