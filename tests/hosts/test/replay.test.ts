import { confirm, deny, guide, proceed, transform } from '@reins/core'
import { atMostOnce, budget, callLimit, requireProvenance } from '@reins/handlers'
import { describe, expect, test } from 'vitest'
import { call, calls, Rig, say } from '../../../apps/simulator/src/adapter-suite/rig.ts'
import { HOST_NAMES, hostByName } from '../../../apps/simulator/src/hosts/by-name.ts'
import { replay } from '../../../apps/simulator/src/index.ts'
import { scratch } from '../../../apps/simulator/test/scratch.ts'
import { BedrockAgent } from '../../../packages/adapters/dist/bedrock/index.js'

const saved = async (rig) => JSON.parse(await rig.save())

/** The files that each framework keeps, or that its own history becomes as JSON. */
const FILES = {
  bedrock: async ({ gate }) => ({
    'log.json': await new BedrockAgent({ gate, sessionId: 's', modelId: 'm', client: { send() {} } }).messages(),
  }),
  strands: saved,
  'ai-sdk': async (rig) => ({ 'log.json': await saved(rig) }),
  'openai-agents': async (rig, isPaused) => ({ 'log.json': (await saved(rig))[isPaused ? 'state' : 'items'] }),
  langchain: async (rig) => ({ 'log.json': Object.values((await saved(rig)).storage.s['']).at(-1)[0].$bytes }),
}

let ids = 10
const use = (name, input = {}) => call(name, input, `c${ids++}`)
const pay = (amount, to = 'A1') => use('pay', { amount, to })
const inputSchema = { type: 'object', properties: { amount: { type: 'number' }, to: { type: 'string' } } }
const results = []
const handlers = [
  {
    name: 'round',
    beforeToolCall: ({ toolUse: { input } }) =>
      input.amount % 1 ? transform(({ toolUse }) => (toolUse.input.amount = Math.floor(input.amount))) : proceed(),
  },
  { name: 'no-delete', beforeToolCall: ({ toolUse }) => (toolUse.name === 'delete' ? deny('Never.') : proceed()) },
  { name: 'unlucky', beforeToolCall: ({ toolUse }) => (toolUse.input.amount === 13 ? guide('Not 13.') : proceed()) },
  { name: 'large', beforeToolCall: ({ toolUse }) => (toolUse.input.amount >= 40 ? confirm('Sure?') : proceed()) },
  budget({ name: 'budget', tools: 'pay', amount: 'amount', max: 100, per: 'principal' }),
  atMostOnce({ name: 'once', tools: 'pay', key: 'amount' }),
  requireProvenance({ name: 'payee', tools: 'pay', arguments: ['to'], trusted: ['look'], otherwise: 'deny' }),
  callLimit({ name: 'limit', tools: 'look', max: 1, per: 'invocation' }),
  {
    name: 'watch',
    afterModelCall: ({ stopData }) => (stopData.message.content[0].text === 'Hm.' ? guide('Try C3.') : proceed()),
    afterToolCall: ({ toolUse, result }) => {
      results.push(`${toolUse.toolUseId} ${result.status}`)
      return proceed()
    },
  },
]

const TURNS = [
  calls(pay(10), use('delete'), pay(13), use('look')),
  calls(pay(5.5, 'B2'), use('look')),
  calls(pay(40), pay(45), pay(1)),
  'Hm.',
  'Paid.',
  calls(use('look'), pay(10), pay(2, 'C3'), pay(7)),
  calls(pay(38), pay(37)),
]
const LIVE = [
  ...['proceed', 'deny no-delete', 'guide unlucky', 'proceed'],
  ...['proceed round', 'deny limit'],
  ...['confirm large', 'confirm large', 'proceed'],
  ...['proceed', 'deny once', 'deny payee', 'proceed'],
  ...['deny budget', 'proceed'],
]

/** The first verdict on each call, with the handlers that did more than proceed. */
function verdictsIn(records) {
  const ofCalls = records.filter(({ toolUseId }) => toolUseId)
  return [...Map.groupBy(ofCalls, ({ toolUseId }) => toolUseId)]
    .map(([id, own]) => {
      const end = own.findIndex(({ type }) => type === 'outcome')
      const verdict = { done: 'proceed', paused: 'confirm' }[own[end].outcome] ?? own[end].cause
      const acted = own
        .slice(0, end)
        .filter(({ action }) => action === 'transform' || (action === verdict && action !== 'proceed'))
      return [id, [verdict, ...new Set(acted.map(({ handler }) => handler))].join(' ')]
    })
    .sort(([a], [b]) => a.localeCompare(b))
}

async function savedFolder(name, rig, isPaused) {
  const files = Object.entries(await FILES[name](rig, isPaused))
  return scratch(Object.fromEntries(files.map(([path, value]) => [path, JSON.stringify(value)])))()
}

async function replayed(name, rig, isPaused) {
  const folder = await savedFolder(name, rig, isPaused)
  const judged = []
  const report = await replay(folder, { handlers }, { principal: 'u1', onVerdict: (each) => judged.push(each) })
  expect(report).toMatchObject({ summary: { conversations: 1 }, problems: [], handlerErrors: 0 })
  return {
    verdicts: judged.map(({ toolUseId, verdict, findings }) => [
      toolUseId,
      [verdict, ...findings.map(({ handler }) => handler)].join(' '),
    ]),
    ran: judged
      .filter(({ ran }) => ran)
      .map(({ tool, input, transformed = input }) => `${tool} ${transformed.amount ?? ''}`.trim())
      .sort(),
  }
}

describe.each(HOST_NAMES)('%s', (name) => {
  test.each([false, true])(
    'a saved run replays to the verdicts that it had live (streaming: %s)',
    async (streaming) => {
      const records = []
      const rig = new Rig(await hostByName(name), streaming)
      const tools = [
        { ...rig.tool('pay'), inputSchema },
        rig.tool('delete'),
        rig.tool('look', () => ({ account: 'B2' })),
      ]
      rig.begin(TURNS, handlers, { tools, principal: 'u1', options: { onDecision: (record) => records.push(record) } })
      results.length = 0

      const { approvals } = await rig.send('Pay A1.')
      const liveResults = results.splice(0)
      expect((await replayed(name, rig, true)).verdicts).toEqual(verdictsIn(records))

      results.length = 0
      await rig.restart()
      expect(await rig.resume([say(approvals[0], true), say(approvals[1], false)])).toMatchObject({ reply: 'Paid.' })
      expect(await rig.send('More.')).toMatchObject({ ends: 'finished' })
      liveResults.push(...results.splice(0))

      expect(verdictsIn(records).map(([, verdict]) => verdict)).toEqual(LIVE)
      expect(await replayed(name, rig, false)).toEqual({ verdicts: verdictsIn(records), ran: rig.ran.toSorted() })
      expect(results.sort()).toEqual(liveResults.sort())
      expect(rig.close()).toEqual([])
    },
  )

  test('a limit that is reached among approved calls is warned about', async () => {
    const rules = [handlers.find(({ name }) => name === 'large'), callLimit({ tools: 'pay', max: 2, per: 'session' })]
    const rig = new Rig(await hostByName(name), false)
    rig.begin([calls(pay(50), pay(45), pay(41)), 'Paid.'], rules, { tools: [{ ...rig.tool('pay'), inputSchema }] })
    const { approvals } = await rig.send('Pay A1.')
    await rig.resume(approvals.map((approval) => say(approval, true)))
    expect([approvals.length, rig.ran.length]).toEqual([3, 2])
    const { warnings } = await replay(await savedFolder(name, rig, false), { handlers: rules })
    expect(warnings).toEqual([expect.stringContaining('in which order its calls started')])
    expect(rig.close()).toEqual([])
  })
})
