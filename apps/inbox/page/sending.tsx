// A request that changes something, and what the person is told about it, even if they have moved on meanwhile.
import type { CallReport } from '@reins/core'
import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { sameName } from '../src/shared/describe.ts'
import { say } from '../src/shared/phrase.ts'
import { type Address, go } from './address.ts'
import { Refusal, send } from './client.ts'
import { useDraft } from './drafts.ts'
import { Problem, Text, Words } from './text.tsx'

interface Subject {
  readonly id: string
  /** What is being sent, such as "Your answer to refund". */
  readonly label: string
  /** Where it is shown. */
  readonly address: Partial<Address>
  /** What polling shows of it. Once that differs, the page shows the true outcome, so only a refusal is still worth telling. */
  readonly stamp: string
  /** How many of this person's acts polling shows on it. If the stamp changes and this does not, someone else came first. */
  readonly acts: number
}

interface Attempt extends Subject {
  readonly result?: 'recorded' | Refusal
  /** Its failure has been on screen. */
  readonly seen?: boolean
}

export interface Sending {
  readonly busy: boolean
  readonly notice: ReactNode
  /** Gives the reply, or nothing if the request failed. */
  send<T>(method: string, path: string, body?: object): Promise<T | undefined>
}

const OVERTAKEN = Error('What you sent was not recorded, and the call has moved on without it.')
const NONE: Readonly<Record<string, Attempt | undefined>> = {}

/** It changes when this person's answer lands, and when the question closes. */
export const stampOf = ({ approval, needsViewer }: CallReport): string =>
  JSON.stringify([approval.id, approval.status, needsViewer])

/** How many steps of the call's timeline this person took. */
export function actsOf({ timeline }: CallReport, person: string): number {
  return timeline.filter((step) => 'by' in step && sameName(step.by, person)).length
}

function Notice({ result, isLive }: Pick<Attempt, 'result'> & { isLive: boolean }): ReactNode {
  if (!(result instanceof Refusal)) {
    return (
      <p className="notice info" role="status">
        {result ? 'Recorded.' : 'Sending…'}
      </p>
    )
  }
  if (result.isDefinite) return <Problem error={result} />
  return (
    <p className="notice bad" role="alert">
      <Text>{result.message}</Text>{' '}
      {isLive ? 'So far this has not been recorded.' : 'It is not known whether this was recorded.'} If it is, that will
      show here. Sending it again is safe.
    </p>
  )
}

/** `isLive` says that polling works. */
export function useSending(subject: Subject, isLive: boolean): Sending {
  const [attempts, change] = useDraft('attempts', NONE)
  const attempt = attempts[subject.id]
  const failure = attempt?.result instanceof Refusal ? attempt.result : undefined
  const markSeen = useEffectEvent(() => attempt && change({ [subject.id]: { ...attempt, seen: true } }))
  useEffect(() => {
    if (failure) markSeen()
  }, [failure])
  const current = attempt?.stamp === subject.stamp || failure?.isDefinite ? attempt : undefined
  const wasOvertaken = failure && !current && attempt?.acts === subject.acts
  return {
    busy: current !== undefined && current.result === undefined,
    notice: wasOvertaken ? (
      <Problem error={OVERTAKEN} />
    ) : (
      current && <Notice result={current.result} isLive={isLive} />
    ),
    async send<T>(method: string, path: string, body?: object) {
      const note = (result?: Attempt['result']): void => change({ [subject.id]: { ...subject, result } })
      note()
      try {
        const reply = await send<T>(method, path, body)
        note('recorded')
        return reply
      } catch (error) {
        note(error instanceof Refusal ? error : new Refusal('failed', 'The reply could not be read.'))
        return undefined
      }
    },
  }
}

/** Failures that came after the person had left the call. Each stays until they look at it. */
export function MissedFailures(): ReactNode {
  const [attempts, change] = useDraft('attempts', NONE)
  return Object.values(attempts).map((attempt) => {
    if (!attempt || attempt.seen || !(attempt.result instanceof Refusal)) return null
    const { id, label, address, result } = attempt
    function look(): void {
      change({ [id]: { ...(attempt as Attempt), seen: true } })
      go(address)
    }
    return (
      <p key={id} className="notice bad banner" role="alert">
        <span>
          <Words>{say`${label} ${[result.isDefinite ? 'was refused' : 'may not have been recorded']}. ${result.message}`}</Words>
        </span>
        <button type="button" onClick={look}>
          Look at it
        </button>
      </p>
    )
  })
}
