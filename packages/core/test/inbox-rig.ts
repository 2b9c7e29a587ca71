import { asker, call, world } from './harness.ts'

export const FINANCE = { approvers: { roles: ['finance'] } }
export const TWO = { approvers: { roles: ['finance'], count: 2 } }
export const ESCALATES = { escalate: { afterMs: 100, approvers: { roles: ['boss'] } } }

export const person = (by, ...roles) => ({ by, roles })
export const finance = (by) => person(by, 'finance')
export const BOSS = person('bo', 'boss')
export const CUSTOMER = person('customer')
export const OUTSIDER = person('otto', 'sales')
export const AUDITOR = { by: 'audrey', auditor: true }

/** One handler for each. */
export const asking = (...terms) => terms.map((each, i) => asker(`ask${i}`, each))

function parse(input) {
  if (typeof input.amount !== 'number') throw new Error('amount must be a number')
  return input
}

/** A customer's call, under a clock that stands still until a test moves it. Each `attempt` is in a new process. */
export function desk(handlers, options = {}) {
  const clock = { now: 0 }
  const w = world(handlers, { now: () => clock.now, processName: 'web-1', ...options })
  const d = {
    ...w,
    clock,
    id: undefined,
    async attempt({ use = call(), tool = w.tool, handlers: next = handlers, ...more } = {}) {
      const run = await w.restart(next).open({ principal: 'customer' })
      const outcome = await run.execute(use, tool, { parse, ...more })
      d.id = outcome.approval?.id ?? d.id
      return outcome
    },
    report: (viewer = undefined) => w.gate.inbox.get(d.id, viewer),
    /** Answers the call's latest question. */
    say: async (who, more = {}) => w.gate.decide((await d.report()).approval.id, { response: true, ...who, ...more }),
  }
  return d
}

export async function everyPage(gate, query, viewer = undefined) {
  const all = []
  let after: string | undefined
  do {
    const { calls, next } = await gate.inbox.list({ ...query, after }, viewer)
    all.push(...calls)
    after = next
  } while (after !== undefined)
  return all
}
