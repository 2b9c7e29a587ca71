import type { Answer, Approval, CallReport } from '@reins/core'
import { type ReactNode, useEffect, useRef } from 'react'
import { say } from '../src/shared/phrase.ts'
import { tell } from '../src/shared/story.ts'
import { alarmOf } from '../src/shared/summary.ts'
import { clip } from '../src/shared/text.ts'
import { openCall } from './address.ts'
import { useAnswerDraft } from './answer-draft.ts'
import { AnswerForm } from './answer-form.tsx'
import { CallFacts, Requester } from './call-facts.tsx'
import { pathOf } from './client.ts'
import { useLive } from './live.ts'
import { useMe } from './me.ts'
import { Outcome, Progress } from './outcome.tsx'
import { ReconcileForm, UnsentNote } from './reconcile-form.tsx'
import { actsOf, stampOf, useSending } from './sending.tsx'
import { Status } from './status.tsx'
import { Problem, Text, Words } from './text.tsx'
import { TimeLeft } from './time.tsx'

function Heading({ report: { approval, outcome } }: { report: CallReport }): ReactNode {
  return (
    <>
      <h2>
        <Text>{clip(approval.toolUse.name, 200)}</Text>
      </h2>
      <Status outcome={outcome} alarm={alarmOf(approval)} />
      {approval.status === 'pending' && approval.expiresAt && <TimeLeft until={approval.expiresAt} />}
      <Requester approval={approval} />
    </>
  )
}

function Superseded({ report }: { report: CallReport }): ReactNode {
  const { id, votes, edits } = report.approval
  const answer = report.timeline.findLast((step) => step.type === 'answered')
  return (
    <div className="empty">
      <p role="status">
        This question is closed, and the call has asked another since.{' '}
        {answer && <Words>{say`${tell(answer, report).headline}.`}</Words>}
        {votes && edits && ' An edit voids the approvals given before it.'}
      </p>
      <button type="button" onClick={() => openCall(id)}>
        Open the new question
      </button>
    </div>
  )
}

/** For a person whose form has gone while they were using it. */
function Unsent({ id }: { id: string }): ReactNode {
  const [{ mode, whyNo, whyYes, typed, sent }] = useAnswerDraft(id)
  const text = (mode === 'reject' ? whyNo : typed || whyYes).trim()
  if (sent || (mode === 'choose' && !typed)) return null
  return (
    <p className="notice warn" role="alert">
      This question was closed while you were answering, and your answer was not sent.
      {text && <Words>{say` You had typed: ${text}`}</Words>}
    </p>
  )
}

/** Give it `key={id}`: it shows one question for life, whatever the list does. */
export function Call({ id, openNext }: { id: string; openNext(): void }): ReactNode {
  const { data, error } = useLive<CallReport>(`${pathOf(id)}/report`)
  const latest = error?.code === 'not_found' ? undefined : data
  const report = latest?.approval.id === id ? latest : undefined
  const status = report?.approval.status
  const me = useMe()
  const acts = latest ? actsOf(latest, me.by) : 0
  const label = `What you sent about ${clip(latest?.approval.toolUse.name ?? '', 80)}`
  const stamp = latest ? stampOf(latest) + acts : ''
  const sending = useSending({ id, label, stamp, acts, address: { call: id } }, !error)
  const [, changeDraft] = useAnswerDraft(id)
  const pane = useRef<HTMLElement>(null)
  useEffect(() => pane.current?.focus({ preventScroll: true }), [])

  function post(action: string, body: object): Promise<Approval | undefined> {
    // The form is about to go, and would take the focus with it.
    pane.current?.focus({ preventScroll: true })
    return sending.send<Approval>('POST', `${pathOf(id)}/${action}`, body)
  }

  async function answer(given: Omit<Answer, 'by' | 'digest'>): Promise<void> {
    changeDraft({ sent: true })
    const after = await post('answer', { ...given, digest: report?.approval.digest })
    if (after?.status === 'pending') changeDraft({ mode: 'choose' })
    // Under an approver rule an edit has an id of its own at once. The pane is gone if the person has moved on.
    if (given.input && after?.votes && after.id !== id && pane.current) openCall(after.id)
  }

  const hasForm = report && (report.may.answer || report.may.withdraw)
  return (
    <article className="call" aria-label="Call">
      <header>
        <button type="button" className="back" onClick={() => openCall()}>
          ‹ List
        </button>
        {latest && <Heading report={latest} />}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long arguments must scroll by keyboard */}
      <section className="body" aria-label="What it would do" tabIndex={0} ref={pane}>
        {report ? <CallFacts report={report} /> : latest && <Superseded report={latest} />}
      </section>
      <footer>
        <Problem error={error?.code === 'unreachable' ? undefined : error} />
        {latest && !hasForm && <Unsent id={id} />}
        {latest && status !== 'running' && <UnsentNote id={id} />}
        {report && status !== 'running' && !(report.needsViewer && !report.approval.waitsFor) && (
          <div className="outcome">
            {status === 'pending' ? <Progress report={report} /> : <Outcome report={report} />}
            {!report.needsViewer && (
              <button type="button" onClick={openNext}>
                Next call
              </button>
            )}
          </div>
        )}
        {hasForm && <AnswerForm report={report} busy={sending.busy} submit={answer} />}
        {status === 'running' && (
          <ReconcileForm id={id} busy={sending.busy} submit={(finding) => post('reconcile', finding)} />
        )}
      </footer>
      {sending.notice && <div className="sending">{sending.notice}</div>}
    </article>
  )
}
