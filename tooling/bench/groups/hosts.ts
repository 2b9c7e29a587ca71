import assert from 'node:assert/strict'
import { createGate, type Handler, memoryStore, proceed, type Store } from '@reins/core'
import type { Host, Turns } from '@reins/simulator'
import { HOST_NAMES, hostByName } from '../../../apps/simulator/dist/hosts/by-name.js'
import { beside, type Sample, timed, within } from '../measure.ts'

const RUNS_PER_SAMPLE = 3

/** One at each point. */
const handlers: Handler[] = [
  { name: 'input', beforeInvocation: ({ input }) => proceed({ reason: input[0]?.role }) },
  { name: 'request', beforeModelCall: ({ usage }) => proceed({ reason: usage && 'counted' }) },
  { name: 'response', afterModelCall: ({ stopData }) => proceed({ reason: stopData.stopReason }) },
  { name: 'call', beforeToolCall: ({ toolUse }) => proceed({ reason: toolUse.name }) },
  { name: 'result', afterToolCall: ({ result }) => proceed({ reason: result.status }) },
]

const inputSchema = { type: 'object', properties: { order: { type: 'string' } }, required: ['order'] }
const tools = [{ name: 'lookup', description: 'Finds an order.', inputSchema, run: () => 'It has shipped.' }]

const turns: Turns = ({ told }) =>
  told.includes('shipped')
    ? 'Your order is on its way.'
    : { calls: [{ name: 'lookup', id: crypto.randomUUID(), input: { order: 'A-17' } }] }

function open(host: Host, gated: boolean, store: Store, saved?: string) {
  const session = host(turns, { transport: 'memory', saved })
  // The Bedrock agent always has a gate, whose store holds its history.
  const gate = gated || host.name === 'bedrockHost' ? createGate({ handlers: gated ? handlers : [], store }) : undefined
  const agent = session.start({ gate, tools, sessionId: 's', streaming: false })
  return { session, ask: async () => assert.equal((await agent.send('Where is my order?')).ends, 'finished') }
}

/** Builds a history once. Each sample starts from a copy, with one run to warm the new agent. */
async function sampler(host: Host, gated: boolean, messages: number): Promise<Sample> {
  const records = new Map<string, string>()
  const inner = memoryStore()
  const first = open(host, gated, {
    get: (key) => inner.get(key),
    list: (query) => inner.list(query),
    put(key, value, ...rest) {
      records.set(key, value)
      return inner.put(key, value, ...rest)
    },
  })
  for (let count = 4; count < messages; count += 4) await first.ask()
  const saved = await first.session.save()
  return async () => {
    const store = memoryStore()
    for (const [key, value] of records) await store.put(key, value, undefined)
    const { session, ask } = open(host, gated, store, saved)
    await ask()
    const time = await timed(RUNS_PER_SAMPLE, ask)()
    assert((session.requests.at(-1)?.messages.length ?? 0) > messages, 'The host trimmed the history.')
    session.close()
    return time
  }
}

for (const name of HOST_NAMES) {
  const host = await hostByName(name)
  const target = name === 'langchain' ? 1.2 : 1.15
  for (const messages of [0, 200]) {
    const times = await beside(
      await sampler(host, true, messages),
      await sampler(host, false, messages),
      messages ? 41 : 401,
    )
    within(
      `Two turns on ${name}, ${messages ? `${messages} messages` : 'short history'}, beside no gate`,
      times,
      target,
    )
  }
}
