import { ReinsError } from '../api/errors.ts'
import { sleep } from '../async.ts'

const MAX_ATTEMPTS = 24

/** Another writer changed the record first, and nothing was written. */
export interface LostRace {
  readonly is: 'lost-race'
}

export const LOST_RACE: LostRace = { is: 'lost-race' }

/** Waits before another attempt, or throws if there have been too many. */
export async function backOff(racesLost: number): Promise<void> {
  if (racesLost >= MAX_ATTEMPTS) {
    throw new ReinsError(
      'conflict',
      `Another writer changed the same record ${MAX_ATTEMPTS} times in a row. Try again.`,
    )
  }
  if (racesLost > 1) await sleep(Math.random() * Math.min(2 ** racesLost, 100))
}

export async function retryOnConflict<T>(attempt: () => Promise<T | LostRace>): Promise<T> {
  for (let racesLost = 1; ; racesLost++) {
    const result = await attempt()
    if (result !== LOST_RACE) return result as T
    await backOff(racesLost)
  }
}

/** Repeats work that throws, with a short pause, and at last throws what it did. */
export async function retryOnFailure<T>(attempts: number, work: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work()
    } catch (error) {
      if (attempt === attempts) throw error
      await sleep(5 ** attempt)
    }
  }
}
