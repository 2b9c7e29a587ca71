import type { Answer, Approval } from '@reins/core'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { principalName } from '../src/describe.ts'
import { clip } from '../src/text.ts'
import { AnswerForm } from './answer-form.tsx'
import { CallFacts, Outcome } from './call-facts.tsx'
import { send, useLive } from './client.ts'
import { ReconcileForm } from './reconcile-form.tsx'
import { Status } from './status.tsx'
import { Problem, Text } from './text.tsx'
import { Ago, TimeLeft } from './time.tsx'

interface Props {
  readonly id: string
  /** The name of whoever is signed in. */
  readonly me: string
  open(id?: string): void
  openNext(): void
}

const folded = (name: string): string => name.trim().toLowerCase()

/** The only place that answers. Give it `key={id}`: it shows one question for life, whatever the list does. */
export function Call({ id, me, open, openNext }: Props): ReactNode {
  const path = `approvals/${encodeURIComponent(id)}`
  const { data: approval, error } = useLive<Approval>(path)
  const [sentAt, setSentAt] = useState<Approval['status']>()
  const [refusal, setRefusal] = useState<Error>()
  const pane = useRef<HTMLElement>(null)
  useEffect(() => pane.current?.focus({ preventScroll: true }), [])

  async function post(action: string, body: object): Promise<Approval | undefined> {
    setSentAt(approval?.status)
    setRefusal(undefined)
    // The form is about to go, and would take the focus with it.
    pane.current?.focus({ preventScroll: true })
    return send<Approval>('POST', `${path}/${action}`, body).catch((failure: Error) => {
      setRefusal(failure)
      setSentAt(undefined)
      return undefined
    })
  }

  async function answer(given: Omit<Answer, 'by'>): Promise<void> {
    const after = await post('answer', given)
    // The pane is gone if the person has opened another call meanwhile.
    if (!after?.votes || !pane.current) return
    // Under an approver rule an edit has an id of its own at once, and a yes may leave the question open.
    if (given.input && after.id !== id) open(after.id)
    else if (after.status === 'pending') setSentAt(undefined)
  }

  function footer(shown: Approval): ReactNode {
    const busy = sentAt === shown.status
    if (shown.status === 'pending' && shown.questions.length > 0 && !shown.answer) {
      return (
        <AnswerForm
          approval={shown}
          busy={busy}
          voted={shown.votes?.some(({ by }) => folded(by) === folded(me)) ?? false}
          submit={(given) => answer({ ...given, digest: shown.digest })}
        />
      )
    }
    return (
      <>
        <div className="actions outcome">
          <div role="status">
            <Outcome approval={shown} />
          </div>
          <button type="button" onClick={openNext}>
            Next call
          </button>
        </div>
        {shown.status === 'running' && <ReconcileForm busy={busy} submit={(finding) => post('reconcile', finding)} />}
      </>
    )
  }

  return (
    <article className="call" aria-label="Call">
      <header>
        <button type="button" className="back" onClick={() => open()}>
          ‹ List
        </button>
        {approval && (
          <>
            <h2>
              <Text>{clip(approval.toolUse.name, 200)}</Text>
            </h2>
            <Status status={approval.status} />
            {approval.status === 'pending' && approval.expiresAt && <TimeLeft until={approval.expiresAt} />}
            <p className="faint">
              {approval.principal !== undefined && (
                <>
                  For <Text>{clip(principalName(approval.principal), 80)}</Text> ·{' '}
                </>
              )}
              <Ago at={approval.createdAt} />
            </p>
          </>
        )}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long arguments must scroll by keyboard */}
      <section className="body" aria-label="What it would do" tabIndex={0} ref={pane}>
        {approval?.id === id && <CallFacts approval={approval} />}
        {approval && approval.id !== id && (
          <div className="empty">
            <p role="status">
              This question is closed, and the call has asked another since.
              {approval.votes && approval.edits && ' An edit voids the approvals given before it.'}
            </p>
            <button type="button" onClick={() => open(approval.id)}>
              Open the new question
            </button>
          </div>
        )}
      </section>
      <footer>
        <Problem error={refusal ?? (error?.code === 'unreachable' ? undefined : error)} />
        {approval?.id === id && footer(approval)}
      </footer>
    </article>
  )
}
