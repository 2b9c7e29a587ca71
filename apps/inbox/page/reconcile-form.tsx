import type { CallReport } from '@reins/core'
import type { ReactNode } from 'react'
import { Decision } from './controls.tsx'
import { useDraft } from './drafts.ts'
import { useMe } from './me.ts'
import { Text } from './text.tsx'
import { Ago, FullTime } from './time.tsx'

const EMPTY = { note: '', checked: false, sent: false }

export function InDoubt({ report }: { report: CallReport }): ReactNode {
  const start = report.timeline.find((step) => step.type === 'started')
  if (!start) {
    return (
      <p className="notice warn doubt">
        This question went to the agent's own prompt, and no answer is recorded. The prompt may still be open, or the
        agent may have been closed before or after the call started. Reins will never start the call again.
      </p>
    )
  }
  return (
    <p className="notice warn doubt">
      {start.process ? (
        <>
          The process <Text>{start.process}</Text>
        </>
      ) : (
        'A process'
      )}{' '}
      started this call <Ago at={start.at} />, at <FullTime at={start.at} />, and has not reported back. It may still be
      at work, or it may have crashed. Reins will never start the call again.
    </p>
  )
}

/** For a person whose form has gone while they were using it. */
export function UnsentNote({ id }: { id: string }): ReactNode {
  const [{ note, sent }] = useDraft(`reconcile ${id}`, EMPTY)
  if (sent || !note.trim()) return null
  return (
    <p className="notice warn" role="alert">
      The call is no longer in doubt, and your note was not sent. You had typed: <Text>{note}</Text>
    </p>
  )
}

interface Props {
  readonly id: string
  readonly busy: boolean
  submit(finding: { ran: boolean; note: string }): void
}

export function ReconcileForm({ id, busy, submit }: Props): ReactNode {
  const [{ note, checked }, change] = useDraft(`reconcile ${id}`, EMPTY)
  const role = useMe().lacks.reconcile
  function find(ran: boolean): void {
    change({ sent: true })
    submit({ ran, note })
  }
  if (role !== undefined) {
    return (
      <p className="actions faint">
        <span>
          Only people with the role <Text>{role}</Text> may reconcile.
        </span>
      </p>
    )
  }
  return (
    <fieldset className="actions" aria-label="Reconcile">
      <label>
        What you found, which the model will read (optional)
        <input dir="auto" value={note} onChange={(e) => change({ note: e.target.value, sent: false })} />
      </label>
      <label className="check">
        <input type="checkbox" checked={checked} onChange={(e) => change({ checked: e.target.checked })} />
        The process is gone, and I looked in the system that the tool acts on
      </label>
      <div className="buttons">
        <Decision blocked={busy || !checked} onClick={() => find(true)}>
          It ran
        </Decision>
        <Decision blocked={busy || !checked} onClick={() => find(false)}>
          It did not run
        </Decision>
      </div>
    </fieldset>
  )
}
