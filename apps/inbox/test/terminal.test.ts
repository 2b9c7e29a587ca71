import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { openStore } from '@reins/stores'
import { expect, onTestFinished, test, vi } from 'vitest'
import { available, startMinio, startPostgres } from '../../../tooling/services.ts'
import { agents, askWhere, capRefunds, cli, scratch, start } from './rig.ts'

function setUp(options) {
  const side = agents(options)
  return { ...side, inbox: (...args) => cli([...args, '--store', side.path]) }
}

test('list and show say what would run, who asks, what changed and how long is left', async () => {
  const { inbox, pause, gate } = setUp({ handlers: [capRefunds], approvalTtlMs: 7_100_000 })
  expect((await inbox('list')).stdout).toBe('No pending calls found.\n')
  const { id, digest } = await pause('refund', { amount: 900 })

  expect((await inbox('list')).stdout).toMatch(RegExp(`${id} +pending +\\d+ s +1 h +refund +amount: 500\n`))
  const { stdout } = await inbox('show', id)
  for (const text of ['customer-7', 'Approve "refund"?', 'in 1 h', 'Changed    amount', digest, '"amount": 500']) {
    expect(stdout).toContain(text)
  }
  expect(JSON.parse((await inbox('list', '--json')).stdout)).toEqual([await gate.get(id)])
  expect(JSON.parse((await inbox('show', id, '--json')).stdout)).toEqual(await gate.get(id))
})

test('list filters by status, tool, session and words', async () => {
  const { inbox, pause, gate } = setUp()
  const refund = await pause('refund', { note: 'say "Sorry"' }, 's1')
  const mail = await pause('mail', { to: 'a' }, 's2')
  const wipe = await pause('wipe', {})
  await gate.decide(wipe.id, { response: false, by: 'lead' })
  const ids = async (...flags) => JSON.parse((await inbox('list', '--json', ...flags)).stdout).map(({ id }) => id)

  expect(await ids('--tool', 'mail')).toEqual([mail.id])
  expect(await ids('--session', 's1')).toEqual([refund.id])
  expect(await ids('--search', 'REFUND "sorry"')).toEqual([refund.id])
  expect(await ids('--limit', '1')).toEqual([refund.id])
  expect(await ids('--status', 'rejected')).toEqual([wipe.id])
  expect(await ids('--status', 'done')).toEqual([])
})

test('an approval is the system user’s, can be repeated, and cannot be overturned', async () => {
  const { inbox, pause, effects } = setUp()
  const call = await pause('refund', { amount: 5 })
  const { username } = userInfo()
  expect(await inbox('approve', call.id)).toMatchObject({ code: 0, stdout: expect.stringContaining(`by ${username}`) })
  expect(JSON.parse((await inbox('approve', call.id, '--by', 'finance', '--json')).stdout).answer.by).toBe(username)

  const late = await inbox('reject', call.id, '--by', 'finance')
  expect(late).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(`${username} already gave`) })
  expect(effects).toEqual([])
  await call.resume()
  expect(effects).toEqual([{ amount: 5 }])
})

test('of an approval and a rejection at once, one wins and the other names it', async () => {
  const { inbox, pause, gate } = setUp()
  const { id } = await pause('refund', {})
  const results = await Promise.all([inbox('approve', id, '--by', 'finance'), inbox('reject', id, '--by', 'legal')])
  expect(results.map(({ code }) => code).sort()).toEqual([0, 1])
  expect(results.find(({ code }) => code).stderr).toContain((await gate.get(id)).answer.by)
})

test('a rejection’s reason reaches the model', async () => {
  const { inbox, pause, effects } = setUp()
  const call = await pause('refund', {})
  expect((await inbox('reject', call.id, '--reason', 'Too much')).code).toBe(0)
  expect(await call.resume()).toMatchObject({ kind: 'blocked', message: expect.stringContaining('Too much') })
  expect(effects).toEqual([])
})

test('approve takes an edit, trust and a custom answer', async () => {
  const { inbox, pause, gate, effects } = setUp({ handlers: [askWhere] })
  const [edited, trusted, asked] = [await pause('refund', { n: 9 }), await pause('mail', {}), await pause('close', {})]
  await inbox('approve', edited.id, '--input', '{"n":2}', '--digest', edited.digest)
  await inbox('approve', trusted.id, '--trust')
  await edited.resume()
  await trusted.resume()
  expect(effects).toEqual([{ n: 2 }, {}])
  expect(await Array.fromAsync(gate.trusted())).toMatchObject([{ tool: 'mail' }])

  for (const flags of [[], ['--trust']]) {
    const refused = await inbox('approve', asked.id, ...flags)
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('--response') })
  }
  await inbox('approve', asked.id, '--response-json', '{"iban":"DE1"}')
  expect((await gate.get(asked.id)).answer.response).toEqual({ iban: 'DE1' })
})

test.each([
  [['--digest', 'f'.repeat(64)], 1, 'other arguments'],
  [['--trust'], 2, 'does not offer trust'],
  [['--response', 'sure'], 2, 'yes-or-no'],
  [['--input', '{amount'], 2, 'Give JSON'],
  [['--input', '{"id":9007199254740993}'], 2, 'would become 9007199254740992'],
  [['--input', 'null'], 2, 'must be an object'],
  [['--by', ' '], 2, 'who decided'],
])('approve %j is refused and leaves the call pending', async (flags, code, cause) => {
  const { inbox, pause, gate } = setUp()
  const { id } = await pause('wipe', {})
  expect(await inbox('approve', id, ...flags)).toMatchObject({ code, stderr: expect.stringContaining(cause) })
  expect((await gate.get(id)).status).toBe('pending')
})

test('an unknown id and an expired call exit with 1', async () => {
  const { inbox, pause } = setUp({ approvalTtlMs: 1000, now: () => Date.now() - 60_000 })
  const { id } = await pause('refund', {})
  expect(await inbox('show', 'nope')).toMatchObject({ code: 1, stderr: expect.stringContaining('No approval') })
  expect(await inbox('approve', id)).toMatchObject({ code: 1, stderr: expect.stringContaining('expired') })
})

test('control and invisible characters reach the terminal as escapes, and JSON keeps its value', async () => {
  const { inbox, pause } = setUp()
  const text = 'a\x1b[2J\x9b\r\u202e\u200b\u{e0041}\nStatus     done'
  const { id } = await pause(text, { [text]: text })
  const outputs = [await inbox('list'), await inbox('show', id), await inbox('show', id, '--json')]
  outputs.push(await inbox('reject', id, '--by', text))
  for (const { stdout } of outputs) {
    expect(stdout).toContain('\\u001b[2J')
    expect(stdout).not.toMatch(/[^\n -~…]|^Status +done/m)
  }
  expect(JSON.parse(outputs[2].stdout).toolUse.input).toEqual({ [text]: text })
  expect((await inbox('approve', id)).stderr).toContain('\\u001b[2J')
})

test.each([['list'], ['serve']])('%s makes nothing at a mistyped --store', async (...command) => {
  const typo = join(scratch(), 'dta', 'reins.db')
  const { code, stderr } = await cli([...command, '--store', typo])
  expect([code, stderr]).toEqual([2, expect.stringContaining(`There is no store at ${typo}`)])
  expect(stderr).toContain('--create')
  expect(existsSync(join(typo, '..'))).toBe(false)
})

test('a --store that names some other file leaves it as it was', async () => {
  const folder = scratch()
  const [notes, other] = [join(folder, 'notes.txt'), join(folder, 'app.db')]
  writeFileSync(notes, 'Some notes')
  const db = new DatabaseSync(other)
  db.exec('CREATE TABLE users (id)')
  db.close()
  const before = [notes, other].map((file) => readFileSync(file))
  for (const path of [notes, other, folder]) {
    expect(await cli(['list', '--store', path])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/not a Reins/),
    })
  }
  expect([notes, other].map((file) => readFileSync(file))).toEqual(before)
})

test('serve --create starts before any agent, and REINS_STORE stands in for --store', async () => {
  const path = join(scratch(), 'new.db')
  await start(['serve', '--create', '--store', path])
  expect((await cli(['list', '--json'], { REINS_STORE: path })).stdout).toBe('[]\n')
  expect(await cli(['list'], { REINS_STORE: '' })).toMatchObject({ code: 2, stderr: expect.stringMatching(/--store/) })
})

async function roundTrip(location) {
  const store = await openStore(location)
  onTestFinished(() => store.close())
  const { pause, effects } = agents({ store })
  const inbox = (...args) => cli([...args, '--store', location])
  const call = await pause('refund', { amount: 5 })
  expect((await inbox('list')).stdout).toContain(call.id)
  expect((await inbox('approve', call.id, '--by', 'finance')).code).toBe(0)
  expect(await inbox('reject', call.id)).toMatchObject({ code: 1, stderr: expect.stringContaining('finance already') })
  await call.resume()
  expect(effects).toEqual([{ amount: 5 }])
  expect((await inbox('show', call.id)).stdout).toContain('Status     done')
}

/** It is refused twice over, so the first try has made nothing. */
async function refusedUntilMade(location) {
  for (const command of ['list', 'serve']) {
    const { code, stderr } = await cli([command, '--store', location])
    expect([code, stderr]).toEqual([2, expect.stringMatching(/There is no store (at|in) .*--create/)])
  }
  await start(['serve', '--create', '--store', location])
  expect(await cli(['list', '--store', location])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('holds nothing'),
  })
}

test.runIf(available('postgres'))('the commands work on PostgreSQL', async () => {
  const postgres = await startPostgres()
  onTestFinished(() => postgres.stop())
  const url = await postgres.database()
  await roundTrip(url)
  const typo = await cli(['serve', '--store', `${url}x`])
  expect(typo).toMatchObject({ code: 2, stderr: expect.stringContaining('does not exist') })
  await refusedUntilMade(await postgres.database())
})

test.runIf(available('minio'))('the commands work on S3', async () => {
  const { bucket, config, stop } = await startMinio()
  onTestFinished(stop)
  onTestFinished(() => vi.unstubAllEnvs())
  vi.stubEnv('AWS_ENDPOINT_URL_S3', config.endpoint)
  vi.stubEnv('AWS_ACCESS_KEY_ID', config.credentials.accessKeyId)
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', config.credentials.secretAccessKey)
  await roundTrip(`s3://${bucket}/reins`)
  await refusedUntilMade(`s3://${bucket}/rein`)
})
