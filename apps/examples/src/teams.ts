import type { Approval, Gate } from '@reins/core'
import { requireApproval } from '@reins/handlers'

const HOUR = 3_600_000

export const largeRefunds = requireApproval({
  tools: 'refund',
  when: ({ toolUse }) => !(Number(toolUse.input.amount) <= 10_000),
  approvers: { roles: ['finance'], count: 2 },
  ttlMs: 24 * HOUR,
  escalate: { afterMs: HOUR, approvers: { roles: ['on-call'] } },
  background: true,
})

/** `user` comes from your own login. */
export async function approve(gate: Gate, shown: Approval, user: { id: string; roles: string[] }): Promise<string> {
  const answer = { response: true, by: user.id, roles: user.roles, digest: shown.digest }
  const { waitsFor } = await gate.decide(shown.id, answer)
  return waitsFor ? `It still needs ${waitsFor}.` : 'Approved.'
}
