// Virtual time. Everything that waits, in core or around it, waits here, so the seed alone decides the order of events.
import type { Random } from './random.ts'

/** Far more than any schedule needs, so that one which retries for ever still ends. */
const MAX_EVENTS = 200_000

interface Timer {
  readonly at: number
  readonly fire: () => void
}

export class Clock {
  now = 0
  /** Latest first. */
  readonly #timers: Timer[] = []

  after(delayMs: number, fire: () => void): Timer {
    const timer = { at: this.now + Math.ceil(delayMs), fire }
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer)
    return timer
  }

  cancel(timer: Timer): void {
    const index = this.#timers.indexOf(timer)
    if (index >= 0) this.#timers.splice(index, 1)
  }

  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, resolve))
  }

  /** Fires one timer at a time until `work` ends. Resolves to false if it never will. */
  async drive(work: Promise<void>): Promise<boolean> {
    let ended = false
    const end = () => {
      ended = true
    }
    work.then(end, end)
    for (let events = 0; events < MAX_EVENTS; events++) {
      // A tick runs once no promise is left to settle, and unlike an immediate it lets no real timer or I/O in.
      await new Promise((resolve) => process.nextTick(resolve))
      if (ended) return work.then(() => true)
      const timer = this.#timers.pop()
      if (!timer) break
      this.now = timer.at
      timer.fire()
    }
    return false
  }
}

/** Replaces each global through which chance or real time could reach core. Returns the function that restores them. */
export function replaceGlobals(clock: Clock, random: Random): () => void {
  const { setTimeout, clearTimeout } = globalThis
  const realRandom = Math.random
  const realNow = Date.now
  const { randomUUID } = crypto
  let ids = 0
  Object.assign(globalThis, {
    setTimeout: (fire: () => void, delayMs = 0) => clock.after(delayMs, fire),
    clearTimeout: (timer: Timer) => clock.cancel(timer),
  })
  Math.random = () => random.fraction()
  Date.now = () => clock.now
  crypto.randomUUID = () => `00000000-0000-4000-8000-${String(++ids).padStart(12, '0')}`
  return () => {
    Object.assign(globalThis, { setTimeout, clearTimeout })
    Math.random = realRandom
    Date.now = realNow
    crypto.randomUUID = randomUUID
  }
}
