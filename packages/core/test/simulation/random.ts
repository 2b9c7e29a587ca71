/** Seeded choices, from a counter passed through an integer hash. */
export class Random {
  #state: number

  constructor(seed: number) {
    this.#state = mix(seed)
  }

  /** At least 0 and below 1. */
  fraction(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0
    return mix(this.#state) / 2 ** 32
  }

  chance(probability: number): boolean {
    return this.fraction() < probability
  }

  /** A whole number. Both ends are included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1))
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)]
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result: T[] = []
    for (const item of items) result.splice(this.between(0, result.length), 0, item)
    return result
  }
}

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad)
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
  return (bits ^ (bits >>> 15)) >>> 0
}
