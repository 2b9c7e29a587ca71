// Where a call stands, in a few words.
import type { CallReport, RecordedAnswer } from '@reins/core'
import type { ReactNode } from 'react'
import { duration, sameName } from '../src/shared/describe.ts'
import { plain, say } from '../src/shared/phrase.ts'
import {
  comingEscalations,
  hostWarnings,
  lastAnswer,
  lateWarning,
  peopleIn,
  sequel,
  tell,
} from '../src/shared/story.ts'
import { useMe } from './me.ts'
import { Text, Words } from './text.tsx'
import { Ago, FullTime, useNow } from './time.tsx'

export function useHasVoted(votes: readonly RecordedAnswer[] = []): boolean {
  const me = useMe()
  return votes.some(({ by }) => sameName(by, me.by))
}

/** For an open question under an approver rule. */
export function Progress({ report }: { report: CallReport }): ReactNode {
  const { waitsFor, votes = [] } = report.approval
  const now = useNow()
  const hasVoted = useHasVoted(votes)
  if (!waitsFor) return null
  return (
    <div className="progress">
      <p role="status">
        {hasVoted && <strong>You have approved. </strong>}
        {!hasVoted && votes.length > 0 && (
          <Words>{say`Approved so far by ${votes.map(({ by }) => by).join(', ')}. `}</Words>
        )}
        It waits for <Text>{waitsFor}</Text>.
      </p>
      {comingEscalations(report, now).map(({ at, to }) => (
        <p key={JSON.stringify([at, to])} className="faint">
          Escalates to <Words>{peopleIn(to)}</Words> in {duration(at - now)}, at <FullTime at={at} />.
        </p>
      ))}
    </div>
  )
}

export function Outcome({ report }: { report: CallReport }): ReactNode {
  const steps = [lastAnswer(report), report.timeline.find(({ type }) => type === 'reconciled')]
  const late = lateWarning(report.approval)
  return (
    <div role="status">
      {steps.map(
        (step) =>
          step && (
            <p key={step.type}>
              <strong>
                <Words>{tell(step, report).headline}</Words>
              </strong>{' '}
              <Ago at={step.at} />
            </p>
          ),
      )}
      {late && (
        <p role="note" className="notice bad">
          {late}
        </p>
      )}
      {hostWarnings(report.approval).map((warning) => (
        <p key={plain(warning)} role="note" className="notice bad">
          <Words>{warning}</Words>
        </p>
      ))}
      <p className="faint">{sequel(report)}</p>
    </div>
  )
}
