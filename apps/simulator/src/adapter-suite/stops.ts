// How a case checks where an invocation came to rest.
import assert from 'node:assert/strict'
import type { Approval, ReinsError } from '@reins/core'
import type { Stop } from '../hosts/host.ts'

export interface SeenStop extends Stop {
  /** What the invocation rejected with. Any other error fails the case. */
  readonly error?: ReinsError
  /** What the model was told last on the way to this stop, if it was asked at all. */
  readonly told?: string
}

const asserted = new WeakSet<Stop>()

export const wasAsserted = (stop: Stop): boolean => asserted.has(stop)

/** A failure must be named, so that a crash cannot pass for it. */
export function assertEnds(stop: Stop, ends: Exclude<Stop['ends'], 'failed'>, reply?: RegExp): void
export function assertEnds(stop: Stop, ends: 'failed', reply: RegExp): void
export function assertEnds(stop: Stop, ends: Stop['ends'], reply?: RegExp): void {
  asserted.add(stop)
  assert.equal(stop.ends, ends, `The invocation ended ${stop.ends}, not ${ends}: ${stop.reply}`)
  if (reply) assert.match(stop.reply, reply)
}

export function waiting(stop: Stop, count: number): [Approval, Approval, Approval] {
  assertEnds(stop, 'paused')
  assert.equal(stop.approvals.length, count, `The pause waits for ${stop.approvals.length} approvals, not ${count}.`)
  return stop.approvals as [Approval, Approval, Approval]
}

/** The invocation went on, and the model read `told`. */
export function assertTold(stop: SeenStop, told: RegExp): void {
  assertEnds(stop, 'finished')
  assert.match(stop.told ?? '', told)
}

/** Either the model read the refusal `told`, or the caller got a ReinsError: one with `code`, if that is given. */
export function assertRefused(stop: SeenStop, told: RegExp, code?: ReinsError['code']): void {
  asserted.add(stop)
  if (!stop.error) assertTold(stop, told)
  else if (code) assert.equal(stop.error.code, code, `The invocation failed with ${stop.error.code}: ${stop.reply}`)
}

/** The caller left, and got no result. */
export function assertLeft(stop: Stop): void {
  assertEnds(stop, 'failed', /^$|cancelled/i)
}
