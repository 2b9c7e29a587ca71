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
