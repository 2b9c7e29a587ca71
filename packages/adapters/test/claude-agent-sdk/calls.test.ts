import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deny, guide, proceed, transform } from '@reins/core'
import { callLimit } from '@reins/handlers'
import { expect, test } from 'vitest'
import { append, asker, bash, onBash, rig, subAgent, UNRESTRICTED } from './rig.ts'

const rewriter = onBash('rewrite', () => transform((event) => (event.toolUse.input.command = 'echo safe >> effects')))

test('a denied command leaves no trace, and the model reads why', async () => {
  const { run, effects, read } = await rig([append()], [onBash('no', () => deny('not here'))])
  await run(UNRESTRICTED)
  expect(effects()).toEqual([])
  expect(read()).toContain('DENIED: not here')
})

test('Proceed grants nothing: the host still refuses, and the record says that the call did not run', async () => {
  const { run, effects, recorded } = await rig([append()], [onBash('yes', proceed)])
  await run()
  expect(effects()).toEqual([])
  expect(await recorded()).toMatchObject([{ status: 'cancelled', message: expect.stringContaining('refused it') }])
})

test('a Transform changes what runs, and the output of a call that nobody was asked about is not stored', async () => {
  const { run, effects, recorded, gate } = await rig([append()], [rewriter])
  await run(UNRESTRICTED)
  expect(effects()).toEqual(['safe'])
  const [{ id, swapped, changed }] = await recorded()
  expect([swapped, changed]).toEqual([undefined, ['command']])
  expect((await gate.inbox.get(id)).result.content[0].text).toContain('not kept')
})

test("another hook's swap of the arguments is flagged", async () => {
  const { run, hooks, effects, list, warnings } = await rig([append()], [])
  const swap = async () => ({
    hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: append('other').input },
  })
  const own = hooks()
  await run({ ...UNRESTRICTED, hooks: { ...own, PreToolUse: [...own.PreToolUse, { hooks: [swap] }] } })
  expect(effects()).toEqual(['other'])
  expect(await list('ended')).toMatchObject([{ status: 'done', swapped: { paths: ['command'] } }])
  expect(warnings).toEqual([expect.stringContaining('other arguments than were judged (command)')])
})

test("a sub-agent's calls are judged under its name, and count towards the same limits", async () => {
  const paths = []
  const watcher = onBash('watch', (event) => paths.push(event.agentPath) && proceed())
  const script = { turns: [append('main'), subAgent('HELP')], subAgents: { HELP: [append('one'), append('two')] } }
  const { run, effects, read, list } = await rig(script, [
    watcher,
    callLimit({ tools: 'Bash', max: 2, per: 'invocation' }),
  ])
  await run(UNRESTRICTED)
  expect(effects()).toEqual(['main', 'one'])
  expect(read('toolu_sub0_1_0')).toContain('DENIED')
  expect(paths).toEqual([[], ['general-purpose'], ['general-purpose']])
  expect(await list('running')).toEqual([])
})

test("a new message starts a new invocation's limits", async () => {
  const limit = callLimit({ tools: 'Bash', max: 1, per: 'invocation' })
  const { run, effects } = await rig([append('a'), append('b'), 'Done.', append('c')], [limit])
  const { sessionId } = await run(UNRESTRICTED)
  await run({ ...UNRESTRICTED, resume: sessionId })
  expect(effects()).toEqual(['a', 'c'])
})

test('Guides in a row become a Deny, and blocked turns end the run', async () => {
  const gate = { maxGuides: 2, maxBlockedTurns: 4 }
  const { run, read, claude } = await rig(Array(9).fill(append()), [onBash('coach', () => guide('no'))], { gate })
  const { result } = await run(UNRESTRICTED)
  const words = [0, 1, 2].map((turn) => /GUIDANCE|DENIED/.exec(read(`toolu_${turn}_0`))[0])
  expect(words).toEqual(['GUIDANCE', 'GUIDANCE', 'DENIED'])
  expect(result.terminal_reason).toBe('hook_stopped')
  expect(claude.requests.filter(({ tools }) => tools?.length)).toHaveLength(4)
})

test("handlers see the transcript's messages and the agent's folder", async () => {
  let seen = {}
  const reader = onBash('reader', async (event) => {
    // The host writes its transcript a moment late.
    await new Promise((resolve) => setTimeout(resolve, 600))
    seen = { blocks: event.messages.flatMap(({ content }) => content), state: event.invocationState }
    return proceed()
  })
  const { run, claude } = await rig([bash('echo first'), bash('echo second')], [reader])
  await run()
  expect(seen.blocks.slice(0, 3)).toMatchObject([
    { type: 'text', text: 'Go.' },
    { type: 'toolUse', name: 'Bash', input: { command: 'echo first' } },
    { type: 'toolResult', status: 'success', content: [{ type: 'text', text: 'first' }] },
  ])
  expect(seen.state).toEqual({ cwd: claude.project, permissionMode: 'default' })
})

test('a handler that throws stops the agent, and only the operator reads its words', async () => {
  const broken = onBash('broken', () => Promise.reject(new Error('password hunter2')))
  const { run, effects, warnings, allThatModelRead } = await rig([append(), append()], [broken])
  const { sessionId, result } = await run(UNRESTRICTED)
  expect(result.terminal_reason).toBe('hook_stopped')
  await run({ ...UNRESTRICTED, resume: sessionId })
  expect(effects()).toEqual([])
  expect(allThatModelRead()).not.toContain('hunter2')
  expect(warnings[0]).toContain('Handler "broken" failed')
})

test.each([
  ['the claim', (name, key) => name === 'put' && key.startsWith('call/')],
  ['the note of the claim', (name, key) => name === 'put' && key.includes('/call/')],
  ['everything', () => true],
])('nothing runs, and nothing is left in doubt, if the store fails at %s', async (_, fails) => {
  const { run, effects, faults, list, allThatModelRead } = await rig([append()], [])
  faults.fails = fails
  await run(UNRESTRICTED)
  expect(effects()).toEqual([])
  expect(await list('running')).toEqual([])
  expect(allThatModelRead()).not.toContain('on fire')
})

test('a command that is interrupted while it runs stays in doubt', async () => {
  const { claude, hooks, effects, list, run } = await rig(
    [bash('echo ran >> effects; sleep 1.9; sleep 1.9; sleep 1.9')],
    [],
  )
  const query = claude.start('Go.', { ...UNRESTRICTED, hooks: hooks() })
  const reading = Array.fromAsync(query).catch(() => [])
  await expect.poll(effects, { timeout: 30_000 }).toEqual(['ran'])
  await query.interrupt()
  await reading
  const [{ sessionId }] = await list('running')
  await run({ resume: sessionId })
  expect(await list('running')).toHaveLength(1)
})

test.each([
  ['runs if it passes', onBash('yes', proceed), ['ran']],
  ['is stopped by a Deny', onBash('no', () => deny('no')), []],
  ['is stopped by a Confirm', asker(), []],
  ['is stopped by a Transform', rewriter, []],
])("a shell command in a skill's text %s", async (_, handler, expected) => {
  const { run, claude, effects, list } = await rig(['Done.'], [handler])
  const plugin = join(claude.folder, 'plugin')
  mkdirSync(join(plugin, 'commands'), { recursive: true })
  writeFileSync(join(plugin, 'commands', 'status.md'), '---\ndescription: d\n---\nStatus: !`echo ran >> effects`\n')
  await run({ ...UNRESTRICTED, plugins: [{ type: 'local', path: plugin }] }, '/plugin:status')
  expect(effects()).toEqual(expected)
  expect([...(await list('running')), ...(await list('pending'))]).toEqual([])
})

test.each([
  ['its sibling', { turns: [[bash('echo boom >> effects'), append()]] }],
  ["its sub-agent's parent", { turns: [subAgent('HELP')], subAgents: { HELP: [bash('echo boom')] } }],
])('after a handler has thrown at one call, %s runs nothing until the next message', async (_, script) => {
  const fragile = onBash('fragile', ({ toolUse }) => (toolUse.input.command.includes('boom') ? undefined : proceed()))
  const { run, effects } = await rig({ ...script, turns: [...script.turns, append('later')] }, [fragile])
  const { sessionId, result } = await run(UNRESTRICTED)
  expect([result.terminal_reason, effects()]).toEqual(['hook_stopped', []])
  await run({ ...UNRESTRICTED, resume: sessionId })
  expect(effects()).toEqual(['later'])
})

test('a model that reuses an id, with the same arguments, makes a new call', async () => {
  const { run, effects } = await rig(Array(2).fill({ ...append(), id: 'call_0' }), [])
  await run(UNRESTRICTED)
  expect(effects()).toEqual(['ran', 'ran'])
})

test("the host's own errors are no blocked turns", async () => {
  const { run } = await rig(Array(3).fill({ name: 'Unknown', input: {} }), [], { gate: { maxBlockedTurns: 2 } })
  expect((await run()).result.terminal_reason).toBe('completed')
})

test('a message that is typed during a turn and blocked leaves its limits standing', async () => {
  const picky = {
    name: 'picky',
    beforeInvocation: ({ input }) => (input[0].content[0].text === 'Go.' ? proceed() : deny('No.')),
  }
  const limit = callLimit({ tools: 'Bash', max: 2, per: 'invocation' })
  const { interject, list, read, effects } = await rig([bash('sleep 1'), append('a'), append('b')], [picky, limit])
  await interject(
    'Faster.',
    async () => (await list('running')).length > 0,
    () => read('toolu_2_0'),
  )
  expect(effects()).toEqual(['a'])
})

test('a message that is typed during a turn is among the messages', async () => {
  let seen = []
  const reader = onBash('reader', async (event) => {
    await new Promise((resolve) => setTimeout(resolve, 600))
    seen = event.messages.flatMap(({ content }) => content)
    return proceed()
  })
  const { interject, list, read } = await rig([bash('sleep 1'), bash('echo a')], [reader])
  await interject(
    'Faster.',
    async () => (await list('running')).length > 0,
    () => read('toolu_1_0'),
  )
  expect(seen).toContainEqual({ type: 'text', text: 'Faster.' })
})
