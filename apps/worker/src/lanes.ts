// A worker's lanes, each opened when it is first needed.
import { Lane, type LaneSetup } from './lane.ts'
import type { Job, OpenQueue } from './queue.ts'

type Shared = Pick<LaneSetup, 'settings' | 'failures' | 'stopping'>

export class Lanes {
  readonly #queue: OpenQueue
  readonly #shared: Shared
  readonly #byId = new Map<string, Lane>()
  readonly #listeners = new Set<(job: string) => void>()

  constructor(queue: OpenQueue, shared: Shared) {
    this.#queue = queue
    this.#shared = shared
  }

  /** `id` is the same in every worker, and `name` is for people. */
  async open(id: string, name: string, work: LaneSetup['work']): Promise<Lane> {
    const known = this.#byId.get(id)
    if (known) return known
    const jobs = await this.#queue.lane(id)
    const onSuccess = (job: Job): void => {
      for (const listener of this.#listeners) listener(`${id} ${job.id}`)
    }
    // A poll and a drain may have opened it together.
    const lane = this.#byId.get(id) ?? new Lane({ ...this.#shared, name, jobs, work, onSuccess })
    this.#byId.set(id, lane)
    return lane
  }

  wake(): void {
    for (const lane of this.#byId.values()) lane.wake()
  }

  /** A job in one lane may offer one to another, so this waits until all are idle together. */
  async idle(): Promise<void> {
    const busy = () => [...this.#byId.values()].filter((lane) => lane.isBusy)
    while (busy().length > 0) await Promise.all(busy().map((lane) => lane.idle()))
  }

  /** Runs what `findWork` offers and what is due, and names the jobs that succeeded. */
  async settle(findWork: () => Promise<void>): Promise<string[]> {
    const done: string[] = []
    const listener = (job: string) => done.push(job)
    this.#listeners.add(listener)
    try {
      await findWork()
    } finally {
      this.wake()
      await this.idle()
      this.#listeners.delete(listener)
    }
    return done
  }
}
