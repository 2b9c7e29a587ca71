// The terminal can do what the page can.
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { desk, tokenOf } from './desk.ts'
import { cli, start } from './rig.ts'

async function setUp() {
  const side = await desk()
  return { ...side, inbox: (...args) => cli([...args, '--store', side.path]) }
}

test('list shows one person’s view, or their own queue, and show has the escalation and earlier calls', async () => {
  const { refund, inbox } = await setUp()
  const small = await refund({ order: 'a@p\u0430y.com', amount: 5 }, { sessionId: 'chat' })
  const large = await refund({ order: '2', amount: 2000 }, { sessionId: 'chat' })
  await large.decide('controller')
  const ids = async (...flags) => JSON.parse((await inbox('list', '--json', ...flags)).stdout).map(({ id }) => id)
  expect(await ids()).toEqual([small.id, large.id])
  expect(await ids('--by', 'intern')).toEqual([small.id])
  expect(await ids('--mine', '--by', 'controller', '--role', 'finance')).toEqual([small.id])
  expect(await ids('--mine', '--by', 'treasurer', '--role', 'finance', '--since', '1h')).toEqual([small.id, large.id])
  expect(await ids('--since', '2999-01-01')).toEqual([])
  expect((await inbox('list', '--since', '01/02/2026')).code).toBe(2)

  expect((await inbox('show', large.id)).stdout).toMatch(
    RegExp(`Escalates +to the role on-call at .*Z  Approved by controller.*Earlier in this session.*${small.id}`, 's'),
  )
  expect((await inbox('show', small.id)).stdout).toContain('order has look-alike letters: \u0430 (U+0430)')
  expect(JSON.parse((await inbox('show', large.id, '--report')).stdout).timeline.at(-1).by).toBe('controller')
})

test('a bad edit is refused in plain words, and the call still waits', async () => {
  const { refund, inbox, gate } = await setUp()
  const { id } = await refund({ order: '7', amount: 90 })
  for (const [input, words] of [
    ['{"order":"7","amount":-80}', 'amount must be more than 0.'],
    ['{"order":"7","amuont":80}', 'amuont is not a field that the tool takes. It takes order, amount,'],
  ]) {
    expect(await inbox('approve', id, '--input', input)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(words),
    })
  }
  expect((await gate.get(id)).status).toBe('pending')
})

/** Runs a command, and types `answer` once it asks, after `meanwhile`. */
function answering(args, answer, meanwhile = () => {}) {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [join(import.meta.dirname, '../dist/bin.js'), ...args],
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    )
    child.stderr.on('data', async (text) => {
      if (!text.includes('[y/N]')) return
      await meanwhile()
      child.stdin.end(answer)
    })
  })
}

test('several calls are listed and answered after one yes, each for what was listed', async () => {
  const { refund, inbox, path, paid, gate } = await setUp()
  const calls = []
  for (const order of ['first', 'second', 'third']) calls.push(await refund({ order, amount: 5 }))
  const args = ['approve', ...calls.map(({ id }) => id), '--store', path]
  for (const typed of ['n\n', '']) {
    const refused = await answering(args, typed)
    expect([refused.code, refused.stderr]).toEqual([
      1,
      expect.stringMatching(/"first".*"second".*"third".*Nothing was answered/s),
    ])
  }
  expect((await inbox('approve', calls[0].id, calls[1].id, '--trust')).code).toBe(2)
  expect((await inbox('approve', calls[0].id, 'typo', '--yes')).code).toBe(1)
  expect(await Array.fromAsync(gate.pending())).toHaveLength(3)

  const { code, stderr } = await answering(args, ' Y\r\n', () => calls[1].decide('intern', { response: false }))
  expect([code, stderr]).toEqual([1, expect.stringMatching(/intern already gave.*Only 2 of 3/s)])
  for (const call of calls) await call.resume()
  expect(paid.map(({ order }) => order)).toEqual(['first', 'third'])
})

test('reconcile, trust, revoke and export', async () => {
  const { refund, inbox, gate } = await setUp()
  const [ran, unrun, trusted] = [
    await refund({ order: '1', amount: 5 }),
    await refund({ order: '2', amount: 5 }),
    await refund({ order: '3', amount: 5 }),
  ]
  await ran.strand()
  await unrun.strand()
  expect([
    (await inbox('reconcile', ran.id)).code,
    (await inbox('reconcile', ran.id, '--ran', '--not-run')).code,
  ]).toEqual([2, 2])
  await inbox('reconcile', ran.id, '--ran', '--note', 'Receipt 88', '--by', 'ops')
  await inbox('reconcile', unrun.id, '--not-run', '--note', 'Nothing at the bank')
  expect((await ran.resume()).result).toMatch(/the call ran.*Receipt 88/)
  expect((await unrun.resume()).message).toMatch(/did not run.*Nothing at the bank/)
  expect((await inbox('reconcile', ran.id, '--not-run')).code).toBe(1)

  await trusted.decide('controller', { response: 'trust' })
  await trusted.resume()
  const [grant] = await Array.fromAsync(gate.trusted())
  expect((await inbox('trust', '--search', 'controller REFUND')).stdout).toContain(grant.id)
  expect([(await inbox('revoke', grant.id)).code, (await inbox('revoke', grant.id)).code]).toEqual([0, 1])
  expect((await inbox('trust', '--json')).stdout).toBe('[]\n')

  expect(parse((await inbox('export', '--search', 'receipt 88')).stdout, { bom: true, columns: true })).toMatchObject([
    {
      id: ran.id,
      decided_by: 'controller',
      reconciled_by: 'ops',
      timeline: expect.stringContaining('Note: Receipt 88'),
    },
  ])
})

test('serve takes the three roles', async () => {
  const { refund, path } = await setUp()
  await refund({ order: '1', amount: 2000 })
  const roles = ['--auditor-role', 'audit', '--reconcile-role', 'ops', '--revoke-role', 'security']
  const { link } = await start(['serve', '--store', path, '--token', tokenOf('x'), '--role', 'audit', ...roles])
  const overview = await fetch(`${link}api/overview`, { headers: { authorization: `Bearer ${tokenOf('x')}` } })
  expect(await overview.json()).toMatchObject({ pending: 1, lacks: { reconcile: 'ops', revoke: 'security' } })
})
