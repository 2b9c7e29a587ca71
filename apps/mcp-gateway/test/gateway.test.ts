import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test, vi } from 'vitest'
import { ASK, BIN, connect, project, soon, textOf, untilRunning, YES } from './rig.ts'

describe.each([2025, 2026])('a client of %i', (era) => {
  test('a file write waits for the inbox, survives a time-out and happens once; the next is a new call', async () => {
    const g = await connect(era, ASK)
    const input = { path: g.path('a.txt'), content: 'one' }
    await g.call('list_allowed_directories', {})
    await expect(g.call('write_file', input, { timeout: 500 })).rejects.toThrow(/timed out/)
    await g.gate.decide((await g.asked()).id, YES)
    await sleep(400)
    expect(g.read('a.txt'), 'nothing starts while no request is attached').toBeUndefined()
    expect((await g.call('write_file', { content: 'one', path: input.path })).isError).toBeFalsy()
    expect(g.read('a.txt')).toBe('one')

    writeFileSync(input.path, 'changed')
    const again = g.call('write_file', input)
    await g.gate.decide((await g.asked()).id, { response: false, by: 'inbox', reason: 'not twice' })
    expect(textOf(await again)).toMatch(/^CONFIRMATION_FAILED.*not twice/)
    expect(g.read('a.txt')).toBe('changed')

    const edited = g.call('write_file', input)
    await g.gate.decide((await g.asked()).id, { ...YES, input: { ...input, content: 'edited' } })
    expect([textOf(await edited), g.read('a.txt')]).toEqual([expect.stringContaining('edited content'), 'edited'])

    g.call('write_file', input).catch(() => {})
    await g.asked()
    await g.client.close()
    await soon(async () => expect(await g.pending()).toEqual([]))
  })

  test('elicitation shows the arguments, and only an exact yes runs', async () => {
    const answers = [
      { action: 'decline' },
      { action: 'cancel' },
      { action: 'accept', content: { approve: 'false' } },
      { action: 'accept', content: { approve: true } },
    ]
    const elicit = vi.fn(() => answers.shift())
    const g = await connect(era, ASK, { elicit, store: false })
    const seen = []
    for (let i = 0; i < 4; i++) {
      await g.call('write_file', { path: g.path('a.txt'), content: 'x\u202ey' })
      seen.push(g.read('a.txt'))
    }
    expect(seen).toEqual([undefined, undefined, undefined, 'x\u202ey'])
    expect(elicit.mock.calls[0][0].message).toMatch(/^Sure\?.*write_file.*"x\\u202ey"/s)
  })

  test('a retry of an approved call that is still running gets its result, from one run', async () => {
    const g = await connect(era, ASK, { server: 'fixture', elicit: () => expect.unreachable(), flags: ['--no-elicit'] })
    const first = g.call('slow', { ms: 600 }, untilRunning())
    await g.gate.decide((await g.asked()).id, YES)
    await expect(first).rejects.toThrow()
    expect([textOf(await g.call('slow', { ms: 600 })), g.read('runs')]).toEqual(['slept', 'start\n'])
  })

  test('resources, prompts, progress, cancellation and list changes pass through', async () => {
    const g = await connect(
      era,
      "[{ name: 'no', beforeToolCall: (e) => e.toolUse.name === 'late' ? deny('no') : proceed() }]",
      { server: 'fixture' },
    )
    const heard = []
    g.client.fallbackNotificationHandler = async ({ method }) => heard.push(method)
    if (era === 2026) await g.client.listen({ toolsListChanged: true, resourceSubscriptions: ['note://1'] })
    else await g.client.subscribeResource({ uri: 'note://1' })
    expect([g.client.getServerVersion().name, g.client.getInstructions()]).toEqual(['fixture', 'Be kind.'])
    expect((await g.client.readResource({ uri: 'note://1' })).contents[0].text).toBe('a note')
    expect((await g.client.getPrompt({ name: 'greet' })).messages[0].content.text).toBe('hello')

    await expect(g.call('slow', { ms: 30_000 }, untilRunning())).rejects.toThrow()
    await soon(() => expect(g.read('runs')).toBe('start\ncancelled\n'))
    expect(textOf(await g.call('slow', { ms: 30_000 }))).toMatch(/may have taken effect/)

    expect(textOf(await g.call('late', {}))).toMatch(/lists no tool/)
    await g.call('grow', {})
    await soon(() =>
      expect(heard.toSorted()).toEqual(['notifications/resources/updated', 'notifications/tools/list_changed']),
    )
    expect((await g.client.listTools()).tools.map(({ name }) => name)).toContain('late')
    expect(textOf(await g.call('late', {}))).toBe('DENIED: no')
    expect(textOf(await g.call('slow', { ms: '1' }))).toMatch(/^INVALID_ARGUMENTS/)
  })

  test.each([
    ['[x]@hidden', false],
    ['[email]', true],
  ])('redaction as %s reaches every part of a result', async (mask, isError) => {
    const edit = `for (const b of e.result.content) Object.assign(b, JSON.parse(JSON.stringify(b).replaceAll('kim@example.com', '${mask}')))`
    const g = await connect(era, `[{ name: 'mask', afterToolCall: () => transform((e) => { ${edit} }) }]`, {
      server: 'fixture',
    })
    await g.client.listTools()
    const result = await g.call('contact', {})
    expect(JSON.stringify(result)).not.toContain('kim')
    expect([result.content[1].resource.text, result.structuredContent?.mail, Boolean(result.isError)]).toEqual([
      mask,
      isError ? undefined : mask,
      isError,
    ])
  })
})

test('an answer in the inbox withdraws an open elicitation', async () => {
  const g = await connect(2025, ASK, { elicit: () => new Promise(() => {}) })
  const result = g.call('write_file', { path: g.path('a.txt'), content: 'x' })
  await g.gate.decide((await g.asked()).id, YES)
  expect([(await result).isError, g.read('a.txt')]).toEqual([undefined, 'x'])
})

test("nobody to ask, or a handler's failure, runs nothing and quotes no exception", async () => {
  const g = await connect(
    2025,
    `[{ name: 'h', beforeToolCall: (e) => e.toolUse.input.content ? confirm('?') : null.secret }]`,
    { store: false },
  )
  expect(textOf(await g.call('write_file', { path: g.path('a.txt'), content: 'x' }))).toMatch(/needs approval/)
  expect(textOf(await g.call('write_file', { path: g.path('a.txt'), content: '' }))).toMatch(/^DENIED(?!.*secret)/)
  expect(g.read('a.txt')).toBeUndefined()
})

test('a server that speaks only 2026 serves a client of 2025, and its exit ends the gateway', async () => {
  const g = await connect(2025, '[]', { server: 'fixture', legacy: 'reject' })
  expect(textOf(await g.call('grow', {}))).toBe('grown')
  const closed = new Promise((resolve) => Object.assign(g.client, { onclose: () => resolve(true) }))
  await g.call('exit', {}).catch(() => {})
  expect(await closed).toBe(true)
})

test.each([
  ["[{ name: 'tone', afterModelCall: () => proceed() }]", [], 2, /"tone" acts at afterModelCall.*would never run/],
  ['[]', ['--no-elicit'], 2, /give --store too/],
  ['[]', ['--store', 'mysql://x'], 2, /No store is at mysql/],
  ['[]', ['--store', 'postgres://app@127.0.0.1:1/app'], 2, /PostgreSQL: connect ECONNREFUSED/],
  ['[]', ['--config', '.'], 2, /no such file/],
  ['undefined', [], 2, /export default/],
])('bad set-up is refused at start: %#', (handlers, flags, status, message) => {
  const args = [BIN, '--config', project(handlers).path('reins.config.mjs'), ...flags, '--', 'true']
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringMatching(message),
  })
})
