/** Adds up the time that pieces of work take. */
export class Stopwatch {
  totalMs = 0
  /** The part spent waiting, as for a handler's service. Unlike the total, it does not grow on a busy machine. */
  waitingMs = 0

  async time<T>(work: () => Promise<T>): Promise<T> {
    const start = performance.eventLoopUtilization()
    const result = await work()
    const { idle, active } = performance.eventLoopUtilization(start)
    this.totalMs += idle + active
    this.waitingMs += idle
    return result
  }
}
