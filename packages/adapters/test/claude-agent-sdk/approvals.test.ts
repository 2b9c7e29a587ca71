import { confirm, proceed } from '@reins/core'
import { describe, expect, test, vi } from 'vitest'
import { append, asker, bash, nothing, onBash, rig, subAgent, UNRESTRICTED } from './rig.ts'

const FINANCE = { approvers: { roles: ['finance'], count: 2 } }

describe("at the host's prompt", () => {
  test('a yes runs the call, although the host would not have asked, and is recorded', async () => {
    const { run, effects, list } = await rig([append()], [asker()])
    const canUseTool = vi.fn(async () => ({ behavior: 'allow' }))
    await run({ ...UNRESTRICTED, canUseTool })
    expect(canUseTool.mock.calls).toMatchObject([
      ['Bash', append().input, { decisionReason: 'Approval needed: Run it?' }],
    ])
    expect(effects()).toEqual(['ran'])
    expect(await list('ended')).toMatchObject([{ status: 'done', answer: { response: true, by: 'dev' } }])
  })

  test.each([
    ['a no', async () => ({ behavior: 'deny', message: 'No.' })],
    ['a no that interrupts', async () => ({ behavior: 'deny', message: 'No.', interrupt: true })],
    ['having nobody to ask', undefined],
  ])('%s runs nothing, and no yes is recorded', async (_, canUseTool) => {
    const { run, effects, list } = await rig([append()], [asker()])
    const { sessionId } = await run({ ...UNRESTRICTED, canUseTool })
    await run({ resume: sessionId })
    expect(effects()).toEqual([])
    const [{ status, answer }] = await list('ended')
    expect([status, answer]).toEqual(['cancelled', undefined])
  })

  test('an edit, which no handler has judged, is flagged', async () => {
    const { run, list } = await rig([append()], [asker()])
    await run({ canUseTool: async () => ({ behavior: 'allow', updatedInput: append('edited').input }) })
    expect(await list('ended')).toMatchObject([{ swapped: { paths: ['command'] } }])
  })

  test('a call under an approver rule is never shown, and runs once the rule is met', async () => {
    const { run, effects, question, approve, gate, warnings } = await rig([append()], [asker(FINANCE)])
    const canUseTool = vi.fn(async () => ({ behavior: 'allow' }))
    const running = run({ canUseTool })
    const approval = await question()
    await expect(approve(approval, { by: 'dev', roles: ['finance'] })).rejects.toMatchObject({ code: 'not_allowed' })
    await approve(approval, { by: 'controller', roles: ['finance'] })
    expect(effects()).toEqual([])
    await approve(approval, { by: 'treasurer', roles: ['finance'] })
    await running
    expect(effects()).toEqual(['ran'])
    expect(canUseTool).not.toHaveBeenCalled()
    expect(warnings).toEqual([expect.stringMatching(/^Bash waits for 2 .*finance/)])
    expect(await gate.get(approval.id)).toMatchObject({ status: 'done' })
  })
})

describe('while the hook waits', () => {
  const WAIT = { confirm: 'wait' }

  test('a yes runs the call once, also across a failure of the store', async () => {
    const { run, effects, question, approve, faults, gate } = await rig(
      [bash('echo ran | tee -a effects')],
      [asker()],
      WAIT,
    )
    const running = run()
    const approval = await question()
    let failures = 0
    faults.fails = (name, key) => name === 'get' && key.startsWith('call/') && failures++ < 2
    await approve(approval)
    await running
    expect(effects()).toEqual(['ran'])
    expect((await gate.inbox.get(approval.id)).result.content).toMatchObject([{ json: { stdout: 'ran' } }])
  })

  test('a no reaches the model with its reason, and a repeat is not asked about', async () => {
    const { run, effects, question, approve, read } = await rig([append(), append()], [asker()], WAIT)
    const running = run(UNRESTRICTED)
    await approve(await question(), { response: false, reason: 'Not today.' })
    await running
    expect(effects()).toEqual([])
    for (const id of ['toolu_0_0', 'toolu_1_0']) expect(read(id)).toMatch(/CONFIRMATION_FAILED.*Not today\./)
  })

  test('an edit runs and the model is told, after one of the wrong type has been asked again', async () => {
    const { run, effects, question, approve, allThatModelRead, list } = await rig([append()], [asker()], WAIT)
    const running = run()
    await approve(await question(), { input: { command: 7 } })
    const again = await question()
    expect(again.editProblem).toContain('command must be of type string')
    await approve(again, { input: append('edited').input })
    await running
    expect(effects()).toEqual(['edited'])
    expect(allThatModelRead()).toContain('The approver edited command')
    expect((await list('ended'))[0].swapped).toBeUndefined()
  })

  test('an edit that the host refuses is recorded as not run', async () => {
    const { run, effects, question, approve, list } = await rig([append()], [asker()], WAIT)
    const running = run()
    await approve(await question(), { input: { ...append().input, colour: 'red', timeout: [] } })
    await running
    expect(effects()).toEqual([])
    expect(await list('ended')).toMatchObject([{ status: 'cancelled' }])
  })

  test("trust lets later calls past the handler, but not past the host's own rules", async () => {
    const trusting = onBash('ask', async (event) => ((await event.trusted()) ? proceed() : confirm('?', { trust: {} })))
    const { run, effects, question, approve, recorded } = await rig([append('a'), append('b')], [trusting], WAIT)
    const running = run()
    await approve(await question(), { response: 'trust' })
    await running
    expect(effects()).toEqual(['a'])
    expect((await recorded()).map(({ status }) => status)).toEqual(['done', 'cancelled'])
  })

  test('the question expires when the wait is over, so that a late yes is an error', async () => {
    const { run, effects, list, approve, read } = await rig([append()], [asker()], { ...WAIT, waitMs: 50 })
    await run(UNRESTRICTED)
    expect(effects()).toEqual([])
    expect(read()).toContain('expired without an answer')
    await expect(approve((await list('ended'))[0])).rejects.toMatchObject({ code: 'expired' })
  })

  test("a new message leaves a background sub-agent's question open", async () => {
    const script = { turns: [subAgent('HELP', true), 'Started.', 'Still at it.'], subAgents: { HELP: [append()] } }
    const { interject, list, question, approve, effects, allThatModelRead } = await rig(script, [asker()], WAIT)
    const chatting = interject(
      'How goes it?',
      async () => (await list('pending')).length > 0,
      () => effects().length > 0,
    )
    await expect.poll(allThatModelRead, { timeout: 30_000 }).toContain('How goes it?')
    await approve(await question())
    await chatting
    expect(effects()).toEqual(['ran'])
  })

  test('an interrupt cancels the question', async () => {
    const { claude, hooks, question, gate, effects } = await rig([append()], [asker()], WAIT)
    const query = claude.start('Go.', { ...UNRESTRICTED, hooks: hooks() })
    const reading = Array.fromAsync(query).catch(() => [])
    const { id } = await question()
    await query.interrupt()
    await reading
    await expect.poll(async () => (await gate.get(id)).status).toBe('cancelled')
    expect(effects()).toEqual([])
  })
})

describe('a deferred call', () => {
  const DEFER = { confirm: 'defer' }

  test('runs once when it is resumed twice at the same time, and not again later', async () => {
    const slow = bash('sleep 0.5; echo ran >> effects')
    const { run, resume, effects, question, approve, list } = await rig([slow], [asker()], DEFER)
    const paused = await run()
    expect(paused.result).toMatchObject({ terminal_reason: 'tool_deferred' })
    await approve(await question())
    await Promise.all([resume(paused), resume(paused)])
    await resume(paused, 'And now?')
    expect(effects()).toEqual(['ran'])
    const [approval, ...others] = await list('ended')
    expect([approval.status, approval.unclaimed, others]).toEqual(['done', undefined, []])
  })

  test('stays deferred while it has no answer, or the store is down', async () => {
    const { run, resume, effects, question, approve, faults } = await rig([append()], [asker()], DEFER)
    const paused = await run()
    expect((await resume(paused)).result.stop_reason).toBe('tool_deferred')
    await approve(await question())
    faults.fails = () => true
    expect((await resume(paused)).result.stop_reason).toBe('tool_deferred')
    faults.fails = () => false
    await resume(paused)
    expect(effects()).toEqual(['ran'])
  })

  test('keeps its yes when a handler fails on the resume', async () => {
    let isBroken = false
    const fragile = onBash('ask', () => (isBroken ? undefined : confirm('?')))
    const { run, resume, effects, question, approve } = await rig([append()], [fragile], DEFER)
    const paused = await run()
    await approve(await question())
    isBroken = true
    expect((await resume(paused)).result.stop_reason).toBe('tool_deferred')
    isBroken = false
    await resume(paused)
    expect(effects()).toEqual(['ran'])
  })

  test('that was rejected does not run in a fork of its session', async () => {
    let action = confirm('?')
    const { run, effects, question, approve, warnings } = await rig([append()], [onBash('ask', () => action)], DEFER)
    const { sessionId } = await run()
    await approve(await question(), { response: false })
    action = proceed()
    await run({ ...UNRESTRICTED, resume: sessionId, forkSession: true }, nothing())
    expect(effects()).toEqual([])
    expect(warnings).toEqual([expect.stringContaining('not a fork')])
  })

  test('once rejected is not asked about again after the resume', async () => {
    const { run, resume, effects, question, approve, read } = await rig([append(), append()], [asker()], DEFER)
    const paused = await run()
    await approve(await question(), { response: false })
    expect((await resume(paused)).result.terminal_reason).toBe('completed')
    expect(read('toolu_1_0')).toContain('CONFIRMATION_FAILED')
    expect(effects()).toEqual([])
  })

  test.each(['Never mind.', 'Continue from where you left off.'])('is cancelled by the message "%s"', async (text) => {
    const { run, resume, effects, question, approve } = await rig([append()], [asker()], DEFER)
    const paused = await run()
    const approval = await question()
    await resume(paused, text)
    await expect(approve(approval)).rejects.toMatchObject({ code: 'cancelled' })
    expect(effects()).toEqual([])
  })

  test('is the only one of its turn, and the next is asked about when the model makes it again', async () => {
    const { run, resume, effects, list, approve, read } = await rig(
      [[append('a'), append('b')], append('b')],
      [asker()],
      DEFER,
    )
    const paused = await run()
    for (const word of ['a', 'b']) {
      const pending = await list('pending')
      expect(pending).toMatchObject([{ toolUse: append(word) }])
      await approve(pending[0])
      await resume(paused)
    }
    expect(read('toolu_0_1')).toContain('another call waits for approval')
    expect(effects()).toEqual(['a', 'b'])
  })

  test('of a sub-agent waits in the hook instead', async () => {
    const script = { turns: [subAgent('HELP')], subAgents: { HELP: [append()] } }
    const { run, effects, question, approve } = await rig(script, [asker()], DEFER)
    const running = run()
    const approval = await question()
    expect(approval.agentPath).toEqual(['general-purpose'])
    await approve(approval)
    expect((await running).result.terminal_reason).toBe('completed')
    expect(effects()).toEqual(['ran'])
  })

  test('is one for a worker to resume, also under a background Confirm', async () => {
    const { run, question, approve, gate } = await rig([append()], [asker({ background: true })], {
      ...DEFER,
      gate: { events: true },
    })
    await run()
    const { id } = await approve(await question())
    expect(await gate.outbox.read(id)).toMatchObject({ resume: 'now' })
  })
})
