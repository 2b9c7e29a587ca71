// A schema that gives Dates, on every host. The simulator's drivers declare tools by JSON Schema, so each framework's
// own `tool` is wrapped here to declare `pay` by a Zod schema.
import { confirm, proceed, transform } from '@reins/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { z as z3 } from 'zod/v3'
import { asker, call, calls, onCall, Rig, say } from '../../../apps/simulator/src/adapter-suite/rig.ts'
import { assertEnds, waiting } from '../../../apps/simulator/src/adapter-suite/stops.ts'
import { hostByName } from '../../../apps/simulator/src/hosts/by-name.ts'

const current = vi.hoisted(() => ({ schema: undefined }))

vi.mock('ai', async (load) => {
  const real = await load()
  const tool = (given) => real.tool(given.description === 'pay' ? { ...given, inputSchema: current.schema } : given)
  return { ...real, tool }
})
vi.mock('@openai/agents', async (load) => {
  const real = await load()
  const tool = (given) =>
    real.tool(given.description === 'pay' ? { ...given, parameters: current.schema, strict: true } : given)
  return { ...real, tool }
})
vi.mock('@strands-agents/sdk', async (load) => {
  const real = await load()
  const FunctionTool = new Proxy(real.FunctionTool, {
    construct: (Real, [given]) =>
      given.name === 'pay' && given.inputSchema
        ? real.tool({ ...given, inputSchema: current.schema })
        : new Real(given),
  })
  return { ...real, FunctionTool }
})

const [DAY, NEXT] = ['2030-01-02T00:00:00.000Z', '2031-05-06T07:08:09.010Z']
const SENT = { day: '2030-01-02', note: DAY, legs: [{ at: NEXT }] }
const SHOWN = { ...SENT, day: DAY }
const WANTED = { day: new Date(DAY), note: DAY, legs: [{ at: new Date(NEXT) }] }

const toDate = (text) => new Date(text)
const KINDS = {
  coerce: [z, z.coerce.date()],
  'coerce in Zod 3': [z3, z3.coerce.date()],
  transform: [z, z.string().transform(toDate)],
  overwrite: [z, z.string().overwrite(toDate)],
}
// Each framework refuses the other kinds itself, since it cannot make a JSON Schema of them.
const CASES = Object.entries({
  bedrock: ['coerce', 'transform'],
  strands: ['overwrite'],
  'ai-sdk': ['coerce in Zod 3', 'transform'],
  'openai-agents': ['overwrite'],
  langchain: ['coerce in Zod 3', 'transform'],
}).flatMap(([name, kinds]) => kinds.map((kind) => [name, kind]))

describe.each(CASES)('%s, by %s', (name, kind) => {
  async function begin(turns, handlers, { inSubAgent } = {}) {
    const [zod, date] = KINDS[kind]
    current.schema = zod.object({ day: date, note: zod.string(), legs: zod.array(zod.object({ at: date })) })
    const rig = new Rig(await hostByName(name), false)
    onTestFinished(() => expect(rig.close()).toEqual([]))
    const got = []
    const inputSchema = ['bedrock', 'langchain'].includes(name) ? current.schema : { type: 'object' }
    const tools = [{ ...rig.tool('pay', (input) => String(got.push(input))), inputSchema }, rig.tool('delete')]
    rig.begin(turns, handlers, inSubAgent ? { tools: [], subAgents: [{ name: 'clerk', tools }] } : { tools })
    return { rig, got }
  }
  const pay = calls(call('pay', SENT))

  async function approve(rig, approval) {
    await rig.restart()
    assertEnds(await rig.resume([say(approval, true)]), 'finished')
  }

  test('the person sees text, and a final handler and the tool get Dates after a restart', async () => {
    const seen = []
    const last = onCall('last', ({ toolUse }) => seen.push(toolUse.input.day) && proceed(), { final: true })
    const { rig, got } = await begin([pay], [asker, last])
    const [approval] = await rig.pause()
    expect(approval.toolUse.input).toEqual(SHOWN)
    await approve(rig, approval)
    expect(got).toEqual([WANTED])
    expect(seen).toEqual([WANTED.day, WANTED.day])
  })

  test('an edit gives a Date, and one that is no date asks again', async () => {
    const { rig, got } = await begin([pay], [asker])
    await rig.decide((await rig.pause())[0], true, { input: { ...SHOWN, day: 'soon' } })
    const [again] = waiting(await rig.resume(), 1)
    expect(again.editProblem).toMatch(/not applied.*day/s)
    await rig.decide(again, true, { input: { ...SHOWN, day: NEXT } })
    await rig.restart()
    assertEnds(await rig.resume(), 'finished')
    expect(got).toEqual([{ ...WANTED, day: new Date(NEXT) }])
  })

  test("a Transform's Date is shown and runs", async () => {
    const move = onCall('move', () => transform(({ toolUse }) => toolUse.input.day.setTime(Date.parse(NEXT))))
    const { rig, got } = await begin([pay], [move, asker])
    const [approval] = await rig.pause()
    expect(approval.toolUse.input.day).toBe(NEXT)
    await approve(rig, approval)
    expect(got).toEqual([{ ...WANTED, day: new Date(NEXT) }])
  })

  test('a trusted call gets Dates', async () => {
    const trusting = onCall('trusting', async (e) =>
      !e.asked && (await e.trusted()) ? proceed() : confirm('Pay?', { trust: {} }),
    )
    const { rig, got } = await begin([pay, pay], [trusting])
    await rig.decide((await rig.pause())[0], 'trust')
    assertEnds(await rig.resume(), 'finished')
    expect(got).toEqual([WANTED, WANTED])
  })

  test('so does a sibling of a paused call, once', async () => {
    const deletes = onCall('deletes', ({ toolUse }) => (toolUse.name === 'delete' ? confirm('Sure?') : proceed()))
    const { rig, got } = await begin([calls(call('pay', SENT), call('delete'), call('pay', SENT))], [deletes])
    await approve(rig, (await rig.pause())[0])
    expect(got).toEqual([WANTED, WANTED])
  })

  test("so does a sub-agent's call", async () => {
    const { rig, got } = await begin([calls(call('clerk', { input: 'Pay.' })), pay], [asker], { inSubAgent: true })
    await approve(rig, (await rig.pause())[0])
    expect(got).toEqual([WANTED])
  })

  test('an invalid Date is refused by name, and nobody is asked', async () => {
    const { rig, got } = await begin([calls(call('pay', { ...SENT, day: 'soon' }))], [asker])
    assertEnds(await rig.send(), 'finished')
    expect(rig.told).toMatch(kind.startsWith('coerce') ? /Invalid.*(day|input)/s : /day is an invalid Date/)
    expect(got).toEqual([])
  })
})
