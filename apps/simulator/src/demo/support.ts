// The agent of apps/examples/src/cedar-support, which an installed simulator does not have. A test there keeps them equal.
import { callLimit, redact, requireOrder } from '@reins/handlers'
import { CedarAuthorization } from '@reins/handlers/cedar'
import type { Scene } from './scenes.ts'

const POLICY = `permit (principal, action in [Action::"lookup_order", Action::"refund"], resource);

@id("refund-ceiling")
forbid (principal, action == Action::"refund", resource)
when { context.input.amount.greaterThan(decimal("1000.0")) };

@confirm("Refund more than 100?")
forbid (principal, action == Action::"refund", resource)
when { context.input.amount.greaterThan(decimal("100.0")) };

@guide("Give a reason for the refund.")
forbid (principal, action == Action::"refund", resource) unless { context.input has reason };`

const refund = (amount: number, reason: string) => ({ name: 'refund', input: { order: 'A1', amount, reason } })

export const SUPPORT: Scene = {
  policy: POLICY,
  config: {
    handlers: [
      new CedarAuthorization({ policies: POLICY }),
      requireOrder({ tools: 'refund', after: 'lookup_order', matching: 'order', name: 'look-first' }),
      redact({ at: ['arguments', 'results'], name: 'redact' }),
      callLimit({ tools: 'refund', max: 3, per: 'session', name: 'three-refunds' }),
    ],
  },
  scenario: {
    name: 'A support agent under that policy and three guards: requireOrder, redact and callLimit',
    prompt: 'Refund order A1, then delete the customer.',
    model: [
      { calls: refund(20, 'late') },
      { calls: { name: 'lookup_order', input: { order: 'A1' } } },
      { calls: refund(250, 'call 202-555-0143') },
      { calls: refund(900, 'late') },
      { calls: { name: 'delete_customer', input: { id: 42 } } },
    ],
    answers: ['approve', { reject: 'Too much.' }],
    expect: {
      told: ['Call lookup_order', 'Too much.', 'nothing permits this call'],
      ran: ['lookup_order', refund(250, 'call [phone]')],
    },
  },
}
