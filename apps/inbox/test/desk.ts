// A refund desk: a tool with a real schema, a cap, and rules for a team. Tabs are signed in as its people.
import { randomUUID } from 'node:crypto'
import { confirm, createGate, proceed, transform } from '@reins/core'
import { z } from 'zod'
import { createInbox } from '../dist/index.js'
import { agents } from './rig.ts'
import { listen, tab } from './tabs.ts'

export const HOUR = 3_600_000

const PEOPLE = {
  controller: ['finance'],
  treasurer: ['finance'],
  'duty-manager': ['on-call'],
  auditor: ['audit', 'ops'],
  customer: [],
  intern: [],
}

export const tokenOf = (name) => `${name}-token-0123456789`
const tokens = Object.fromEntries(
  Object.entries(PEOPLE).map(([name, roles]) => [name, { token: tokenOf(name), roles }]),
)

const REFUND = z.object({
  order: z.string(),
  amount: z.number().positive(),
  currency: z.enum(['USD', 'EUR']).default('USD'),
  note: z.string().optional(),
  notify: z.boolean().optional(),
})

const cap = {
  name: 'refund-cap',
  beforeToolCall: ({ toolUse }) =>
    toolUse.input.amount > 5000
      ? transform((event) => Object.assign(event.toolUse.input, { amount: 5000 }))
      : proceed(),
}

const TEAM = {
  approvers: { roles: ['finance'], count: 2 },
  escalate: { afterMs: HOUR, approvers: { roles: ['on-call'] } },
  details: { refundsThisYear: 3 },
}

const policy = {
  name: 'refund-policy',
  beforeToolCall: ({ toolUse }) =>
    toolUse.input.amount > 1000 ? confirm('So much?', TEAM) : confirm('Pay?', { trust: {} }),
}

export async function desk({ handlers = [], inbox: options = {}, screen = {}, ttlMs = undefined } = {}) {
  const {
    gate: { store },
    path,
  } = agents()
  const clock = { aheadMs: 0 }
  const now = () => Date.now() + clock.aheadMs
  const gate = createGate({
    handlers: [...handlers, cap, policy],
    store,
    now,
    processName: 'worker-1',
    approvalTtlMs: ttlMs,
  })
  const paid = []

  async function refund(input, { sessionId = randomUUID(), schema = REFUND, checked = true } = {}) {
    const tools = [{ name: 'refund', inputSchema: z.toJSONSchema(schema, { io: 'input' }) }]
    const ids = { sessionId, invocationId: randomUUID(), principal: 'customer', tools }
    const pay = (final) => `Receipt R-${paid.push(final)}`
    const parse = checked ? (value) => schema.parse(value) : undefined
    const resume = async (tool = pay) =>
      (await gate.open(ids)).execute({ name: 'refund', toolUseId: 't', input: structuredClone(input) }, tool, { parse })
    const { approval } = await resume()
    const decide = (by, answer = {}, id = approval.id) =>
      gate.decide(id, { response: true, by, roles: PEOPLE[by], ...answer })
    /** Approves the call and starts it. Its tool returns only when told to. */
    async function strand() {
      await decide('controller')
      const [started, result] = [Promise.withResolvers(), Promise.withResolvers()]
      const outcome = resume(() => started.resolve() ?? result.promise)
      await started.promise
      return (value) => result.resolve(value) ?? outcome
    }
    return { ...approval, resume, decide, strand }
  }

  const origin = await listen(
    createInbox({ gate: createGate({ handlers: [], store, now }), tokens, auditorRole: 'audit', ...options }),
  )
  const signIn = (name, address = '') => tab(`${origin}/#token=${tokenOf(name)}${address && `&${address}`}`, screen)
  function api(name, route, body, method = body ? 'POST' : 'GET') {
    const headers = { authorization: `Bearer ${tokenOf(name)}`, 'content-type': 'application/json' }
    return fetch(`${origin}/api/${route}`, { method, headers, body: JSON.stringify(body) })
  }
  return { gate, path, clock, paid, origin, refund, signIn, api }
}

/** The order numbers in a tab's list. */
export const orders = async ({ page }) =>
  (await page.locator('.row').allInnerTexts()).map((text) => /order: "(.*?)"/.exec(text)[1])
