import { expect, test } from 'vitest'
import { proceed, transform } from '../src/index.ts'
import { asker, call, on, world } from './harness.ts'

const [DAY, NEXT] = [new Date('2030-01-02'), new Date('2031-05-06')]

/** A schema that takes `at` only in the form that `fits` accepts. */
const schema =
  (fits, read = (at) => new Date(at)) =>
  (input) => {
    if (!fits(input.at)) throw new Error('at has the wrong form')
    return { ...input, at: read(input.at) }
  }
const isText = (at) => typeof at === 'string'

test('a Date that was proposed as one is bound as its text, and is no change', async () => {
  const w = world([asker()])
  const use = call('pay', { at: [DAY], text: DAY.toJSON() })
  const paused = await w.once(use)
  expect(paused.approval).toMatchObject({ changed: [], toolUse: { input: { at: [DAY.toJSON()] } } })
  await w.answer(paused, true, { digest: paused.approval.digest })
  await w.restart().once(use)
  expect(w.ran).toEqual([use.input])
})

test.each([
  ['a day', '2030-01-02', schema((at) => isText(at) && at.length === 10)],
  ['milliseconds', +DAY, schema(Number.isFinite)],
  ['seconds', DAY / 1000, schema(Number.isFinite, (at) => new Date(at * 1000))],
  ['a Date', DAY, schema((at) => at instanceof Date)],
])("a Transform's Date outlasts a pause under a schema that takes %s", async (_, at, parse) => {
  const w = world([on('move', () => transform((e) => (e.toolUse.input.at = NEXT))), asker()])
  const present = () => w.restart().once(call('pay', { at }), { parse, parsed: parse({ at }) })
  await w.answer(await present(), true)
  await present()
  expect(w.ran).toEqual([{ at: NEXT }])
})

test.each([
  ['text', '2030-01-02', schema(isText)],
  ['a Date', DAY, schema((at) => at instanceof Date)],
])('an edit may hold a Date, under a schema that takes %s', async (_, at, parse) => {
  const w = world([asker()])
  const present = () => w.once(call('pay', { at }), { parse })
  await w.answer(await present(), true, { input: { at: NEXT } })
  await present()
  expect(w.ran).toEqual([{ at: NEXT }])
})

test('a default of the present time stays the Date that was shown through an edit', async () => {
  let now = +DAY
  const parse = (input) => ({ at: new Date(now++), ...input })
  const w = world([asker()])
  await w.answer(await w.once(call(), { parse }), true, { input: { amount: 5, at: DAY.toJSON() } })
  await w.once(call(), { parse })
  expect(w.ran).toEqual([{ amount: 5, at: DAY }])
})

test('a tool that alters its Date and then asks starts again with the original', async () => {
  const w = world([])
  const tool = (input, { interrupt }) => {
    w.tool(input)
    input.at.setTime(0)
    return interrupt({ name: 'sure' })
  }
  const present = async () => (await w.open()).execute(call('pay', { at: new Date(DAY) }), tool, { turn: 1 })
  await w.answer(await present(), 'sure')
  await present()
  expect(w.ran).toEqual([{ at: DAY }, { at: DAY }])
})

test('nobody can move a Date behind a final handler', async () => {
  const move = on('move', (e) => e.toolUse.input.at.setTime(0) || proceed(), { onError: 'proceed' })
  const w = world([on('judge', () => proceed(), { final: true }), move])
  await w.once(call('pay', { at: DAY }))
  expect(w.ran).toEqual([{ at: DAY }])
})

test('an invalid Date is refused by its path', async () => {
  const { message } = await world([asker()]).once(call('pay', { legs: [new Date('soon')] }))
  expect(message).toMatch(/^DENIED.*legs\[0\] is an invalid Date/)
})
