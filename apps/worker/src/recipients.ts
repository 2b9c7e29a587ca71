// The names under which the ledger notes who has had an event.
import { createHash, randomUUID } from 'node:crypto'
import { ReinsError } from '@reins/core'
import type { Notifier } from './notifier.ts'

/** The mark of an event that needs no resume, or has had it. */
export const RESUMED = 'resume'
export const RESUME_STARTED = 'resume:started'

export interface Recipient {
  /** For people. */
  readonly name: string
  /** Its prefix keeps an id, a function's name and the marks above from ever being taken for each other. */
  readonly mark: string
  readonly notifier: Notifier
}

function refuse(problem: string): never {
  throw new ReinsError('invalid_config', `Invalid worker options: ${problem}`)
}

const sourceHash = (notifier: Notifier): string =>
  createHash('sha256').update(Function.prototype.toString.call(notifier)).digest('hex').slice(0, 12)

function functionName(notifier: Notifier, all: readonly Notifier[], isShared: boolean): string {
  const namesakes = all.filter(({ id, name }) => id === undefined && name === notifier.name)
  const hash = sourceHash(notifier)
  if (namesakes.length === 1) return notifier.name || hash
  const name = notifier.name ? `${notifier.name}-${hash}` : hash
  if (namesakes.filter((other) => sourceHash(other) === hash).length === 1) return name
  if (isShared) {
    const advice = "Give each an id, as in Object.assign(notifier, { id: 'finance' })."
    refuse(`two notifiers have the same name and source, so workers on a queue cannot tell them apart. ${advice}`)
  }
  // Only their places tell these apart, and those may change. After a restart they get the uncleared events again.
  return `${name}-${randomUUID().slice(0, 8)}`
}

/** `isShared`: other processes must arrive at the same names. */
export function recipientsOf(notifiers: readonly Notifier[], isShared: boolean): Recipient[] {
  return notifiers.map((notifier, index) => {
    const { id } = notifier
    if (id === undefined) {
      const name = functionName(notifier, notifiers, isShared)
      return { name, mark: `function:${name}`, notifier }
    }
    if (typeof id !== 'string' || !id.trim()) refuse(`the id of notifier ${index + 1} must be text that is not empty.`)
    if (notifiers.findIndex((other) => other.id === id) !== index) {
      refuse(`two notifiers have the id ${JSON.stringify(id)}. Give each its own.`)
    }
    return { name: id, mark: `id:${id}`, notifier }
  })
}
