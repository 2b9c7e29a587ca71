import { confirm, deny, proceed, transform } from '@reins/core'
import { expect, test } from 'vitest'
import { formatHtml, replay } from '../src/index.ts'
import { sim } from './launch.ts'
import { answer, asks, jsonLines, ran, user } from './logs.ts'
import { scratch } from './scratch.ts'

const rule = (beforeToolCall) => ({ handlers: [{ name: 'limit', beforeToolCall }] })
const over = (limit, action) => rule(({ toolUse }) => (toolUse.input.amount > limit ? action : proceed()))
const pays = (...amounts) => [user('Pay.'), ...amounts.flatMap((amount) => ran('pay', { amount }))]
const compare = (text, config, against) => replay(scratch({ log: text })('log'), config, { against })

test('only calls whose verdict differs are listed, each with both reasons', async () => {
  const log = jsonLines(pays(5), { id: 'c2', messages: pays(5, 70, 500) })
  const { summary, against } = await compare(log, over(100, deny('No.')), over(50, confirm('Sure?')))
  expect(summary).toMatchObject({ toolCalls: 4, proceed: 3, deny: 1 })
  const asked = { verdict: 'confirm', reasons: [{ handler: 'limit', text: 'Sure?' }] }
  expect(against.changes).toMatchObject([
    { line: 2, conversation: 'c2', message: 4, input: '{"amount":70}', from: { verdict: 'proceed' }, to: asked },
    { message: 6, from: { verdict: 'deny', reasons: [{ text: 'No.' }] }, to: asked },
  ])
})

test('parallel calls under one id stay paired, past a broken call and whatever other points a config defines', async () => {
  const turn = asks(['pay', { amount: 1 }], ['pay', '{'], ['pay', { amount: 70 }])
  const other = over(50, deny('No.'))
  other.handlers.push({ name: 'rest', beforeModelCall: () => proceed(), afterToolCall: () => proceed() })
  const { against } = await compare(jsonLines([user('Go.'), turn, answer('1')]), { handlers: [] }, other)
  expect(against.changes).toMatchObject([{ input: '{"amount":70}', to: { verdict: 'deny' } }])
})

test('the two configs share neither state nor arguments', async () => {
  const config = rule(({ state, toolUse }) => {
    const total = (state.session.get('total') ?? 0) + toolUse.input.amount++
    state.session.set('total', total)
    return total > 10 ? deny('Spent.') : proceed()
  })
  const call = { role: 'assistant', content: [{ type: 'tool_use', id: 't', name: 'pay', input: { amount: 5 } }] }
  const report = await compare(jsonLines([user('Go.'), call, call, call]), config, config)
  expect(report).toMatchObject({ summary: { proceed: 2, deny: 1 }, against: { changeCount: 0 } })
})

test('every change is counted, and the first 1,000 are listed', async () => {
  const { against } = await compare(jsonLines(pays(1, 1)).repeat(600), over(0, deny('No.')), { handlers: [] })
  expect(against).toMatchObject({
    changeCount: 1200,
    shifts: [{ tool: 'pay', from: 'deny', to: 'proceed', calls: 1200 }],
    changes: { length: 1000 },
  })
})

test('the command prints the changes, and exits 1 if the other config fails', () => {
  const config = (body) => `export default { handlers: [{ name: 'h', beforeToolCall() { ${body} } }] }`
  const cwd = scratch({
    log: jsonLines(pays(5)),
    'a.mjs': config("return { type: 'proceed' }"),
    'b.mjs': config("return { type: 'deny', reason: 'No\\x1b[2J' }"),
    'c.mjs': config('throw new Error()'),
  })()
  const against = (other) => sim(cwd, `replay log -c a.mjs --against ${other}`)
  expect(against('b.mjs')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('proceed → deny  pay {"amount":5}\n  + h: No\\u001b[2J\n  log:1, message 2'),
  })
  expect(against('c.mjs')).toMatchObject({ status: 1, stderr: expect.stringContaining('c.mjs failed 1 time') })
})

const POINTS = ['beforeInvocation', 'beforeModelCall', 'afterModelCall', 'afterToolCall']

test.each(POINTS)('a change at %s is listed with its handler, whichever config has it', async (point) => {
  const [none, strict] = [{ handlers: [] }, { handlers: [{ name: 'strict', [point]: () => deny('No.') }] }]
  const { against } = await compare(jsonLines(pays(5)), none, strict)
  expect(against).toMatchObject({
    changeCount: 0,
    otherChangeCount: 1,
    otherShifts: [{ point, from: 'proceed', to: 'deny', handlers: ['strict'], events: 1 }],
    otherChanges: [{ point, line: 1, to: { verdict: 'deny', reasons: [{ handler: 'strict', text: 'No.' }] } }],
  })
  expect((await compare(jsonLines(pays(5)), strict, none)).against.otherShifts).toMatchObject([{ from: 'deny' }])
  expect((await compare(jsonLines(pays(5)), strict, strict)).against.otherChangeCount).toBe(0)
})

test.each([
  ['beforeInvocation', (event) => event.input[0].content[0]],
  ['beforeModelCall', (event) => event.messages[0].content[0]],
  ['afterModelCall', (event) => event.stopData.message.content[0].input],
  ['beforeToolCall', (event) => event.toolUse.input],
  ['afterToolCall', (event) => event.result.content[0]],
])('a Transform at %s is a change only if what it makes differs', async (point, part) => {
  const editing = (edit) => ({ handlers: [{ name: 'edit', [point]: () => transform(edit) }] })
  const writing = (text) => editing((event) => Object.assign(part(event), { text }))
  const shifts = async (config, other) => (await compare(jsonLines(pays(5)), config, other)).against.otherShifts
  expect(await shifts({ handlers: [] }, writing('a'))).toMatchObject([
    { from: 'proceed', to: 'transform', handlers: ['edit'] },
  ])
  expect(await shifts(writing('a'), writing('b'))).toMatchObject([
    { from: 'transform', to: 'transform', handlers: ['edit'] },
  ])
  expect(await shifts(writing('a'), writing('a'))).toEqual([])
  expect(
    await shifts(
      { handlers: [] },
      editing(() => {}),
    ),
  ).toEqual([])
})

test('only the handler that acts differently is behind a change', async () => {
  const [asker, stopper] = [confirm('Sure?'), deny('No.')].map((action) => ({
    name: action.type,
    beforeToolCall: () => action,
  }))
  const { against } = await compare(jsonLines(pays(5)), { handlers: [asker] }, { handlers: [asker, stopper] })
  expect(against.shifts).toMatchObject([{ from: 'confirm', to: 'deny', handlers: ['deny'] }])
})

test.each([...POINTS, 'beforeToolCall'])(
  'a handler that fails at %s is named, even if no verdict differs',
  async (point) => {
    const denies = { handlers: [{ name: 'h', [point]: () => deny('No.') }] }
    const crashes = { handlers: [{ name: 'h', onError: 'deny', [point]: () => JSON.parse('{') }] }
    const page = async (config, against) => {
      const names = { config: 'old.ts', against: 'new.ts' }
      return formatHtml(await replay(scratch({ log: jsonLines(pays(5)) })('log'), config, { against, names }))
    }
    expect(await page(denies, denies)).toContain('No verdict would change in going from old.ts to new.ts.')
    for (const [config, against, file] of [
      [denies, crashes, 'new.ts'],
      [crashes, denies, 'old.ts'],
    ]) {
      const html = await page(config, against)
      expect(html).not.toMatch(/No verdict would change|0 of 1 calls/)
      expect(html).toContain(`h of ${file} failed 1 time at ${point}`)
    }
  },
)
