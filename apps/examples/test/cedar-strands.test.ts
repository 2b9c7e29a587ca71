import { createGate } from '@reins/core'
import { CedarAuthorization } from '@reins/handlers/cedar'
import { CedarAuthorization as StrandsCedar } from '@strands-agents/sdk/vended-interventions/cedar'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'

const NAMES = ['search', 'refund', 'send_email']
const tools = NAMES.map((name) => ({ name, inputSchema: { type: 'object', properties: {} } }))

const rules = (ns) => [
  'permit(principal, action, resource);',
  `permit(principal, action == ${ns}Action::"search", resource == ${ns}Resource::"${ns ? 'default' : 'agent'}");`,
  `permit(principal == ${ns}User::"anonymous", action, resource) when { context.session.call_count <= 2 };`,
  `permit(principal in ${ns}Role::"admin", action in [${ns}Action::"refund", ${ns}Action::"search"], resource);`,
  'permit(principal, action, resource) when { context.session.role == "lead" };',
  'permit(principal, action, resource) when { principal has limit && context.input.amount <= principal.limit };',
  `@id("cap") forbid(principal, action == ${ns}Action::"refund", resource) when { context.input.amount > 100 };`,
  `forbid(principal, action == ${ns}Action::"send_email", resource) unless { context.input.to like "*@example.com" };`,
  'forbid(principal, action, resource) when { context.input has tags && context.input.tags.contains("secret") };',
  'forbid(principal, action, resource) when { context.session.hour_utc < 6 };',
]

const call = fc.record({
  name: fc.constantFrom(...NAMES),
  input: fc.record(
    {
      amount: fc.constantFrom(0, 50, 100, 101),
      to: fc.constantFrom('a@example.com', 'a@example.org'),
      tags: fc.subarray(['secret', 'public']),
    },
    { requiredKeys: ['amount', 'to'] },
  ),
})

function pair(config) {
  const strands = new StrandsCedar(config)
  const agent = { appState: new Map() }
  const gate = createGate({ handlers: [new CedarAuthorization(config)] })
  return async (use, invocationState = {}) => {
    const toolUse = { ...use, toolUseId: 't' }
    const run = await gate.open({ sessionId: 's', invocationId: crypto.randomUUID(), invocationState })
    let reins = false
    await run.execute(toolUse, () => (reins = true))
    return { reins, strands: strands.beforeToolCall({ toolUse, agent, invocationState }).type === 'proceed' }
  }
}

test.each([undefined, 'Shop'])('decides as Strands does, in namespace %s', async (namespace) => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => vi.useRealTimers())
  const ns = namespace ? `${namespace}::` : ''
  const user = (id) => ({ type: `${ns}User`, id })
  const identity = fc.constantFrom(
    {},
    { tools },
    { principal: user('u1') },
    { principalResolver: ({ id }) => id && user(id) },
  )
  const state = fc.record({ id: fc.constantFrom('u1', 'u2', undefined), role: fc.constantFrom('lead', 'guest') })
  const steps = fc.array(fc.tuple(call, state, fc.constantFrom(3, 12, 23)), { minLength: 8 })
  const seen = { true: 0, false: 0 }
  await fc.assert(
    fc.asyncProperty(fc.subarray(rules(ns), { minLength: 1 }), identity, steps, async (policies, options, calls) => {
      const both = pair({
        ...{ ...options, namespace, policies: policies.join('\n') },
        entities: [{ uid: user('u1'), attrs: { limit: 50 }, parents: [{ type: `${ns}Role`, id: 'admin' }] }],
        contextEnricher: ({ invocationState }) => ({ role: invocationState.role }),
      })
      for (const [use, invocationState, hour] of calls) {
        vi.setSystemTime(Date.UTC(2026, 0, 1, hour))
        const { reins, strands } = await both(use, invocationState)
        expect(reins).toBe(strands)
        seen[reins]++
      }
    }),
    { seed: 5, numRuns: 50 },
  )
  expect(Math.min(seen.true, seen.false)).toBeGreaterThan(50)
})

test('differs where a forbid fails, and where an unread value is a fraction', async () => {
  const both = pair({ policies: rules('')[0] + rules('')[6] })
  expect(await both({ name: 'refund', input: { amount: '500' } })).toEqual({ reins: false, strands: true })
  expect(await both({ name: 'search', input: { score: 0.5 } })).toEqual({ reins: true, strands: false })
})
