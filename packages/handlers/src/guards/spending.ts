// What a budget has spent, as a short list that is oldest first.

export type Spending = readonly (readonly [at: number, amount: number])[]

const MAX_ENTRIES = 256
/** Fewer than the entries, so that a full list always has two in one slot. */
const SLOTS_IN_WINDOW = 240

/** Exact for decimals of up to 15 digits, so that 0.1 and 0.2 fit a budget of 0.3. */
export const add = (a: number, b: number): number => Number((a + b).toPrecision(15))

/** Taking away leaves fewer true digits than adding does, so this rounds to those of `a`. */
export function subtract(a: number, b: number): number {
  const decimals = 14 - Math.floor(Math.log10(Math.max(a, b, 1e-9)))
  return Number((a - b).toFixed(Math.max(decimals, 0)))
}

export const totalOf = (spending: Spending): number => spending.reduce((total, [, amount]) => add(total, amount), 0)

/** Workers' clocks differ, so a time in the future counts too. */
export const inWindow = (spending: Spending, now: number, windowMs: number | undefined): Spending =>
  windowMs === undefined ? spending : spending.filter(([at]) => at > now - windowMs)

/** A list that is full has two neighbours merged under the later time, so no amount ever leaves the window early. */
export function withSpent(spending: Spending, now: number, amount: number, windowMs: number | undefined): Spending {
  if (windowMs === undefined) return [[now, add(totalOf(spending), amount)]]
  const next = spending.toSpliced(spending.findLastIndex(([at]) => at <= now) + 1, 0, [now, amount])
  if (next.length <= MAX_ENTRIES) return next
  const slots = next.map(([at]) => Math.floor((at * SLOTS_IN_WINDOW) / windowMs))
  const sameSlot = slots.findIndex((slot, index) => slot === slots[index + 1])
  const first = Math.max(sameSlot, 0)
  const pair = next.slice(first, first + 2)
  return next.toSpliced(first, 2, [Math.max(...pair.map(([at]) => at)), totalOf(pair)])
}
