import type { Reconciliation } from '@reins/core'
import { type ReactNode, useState } from 'react'
import { Decision } from './controls.tsx'

interface Props {
  readonly busy: boolean
  submit(finding: Omit<Reconciliation, 'by'>): void
}

export function ReconcileForm({ busy, submit }: Props): ReactNode {
  const [note, setNote] = useState('')
  const [checked, setChecked] = useState(false)
  const found = note.trim() || undefined
  return (
    <fieldset className="actions" aria-label="Reconcile">
      <p className="notice warn">
        A process started this call and has not reported back. It may still be at work, or it may have crashed. Reins
        will never start the call again.
      </p>
      <label>
        What you found, which the model will read (optional)
        <input value={note} onChange={(e) => setNote(e.target.value)} />
      </label>
      <label className="check">
        <input type="checkbox" checked={checked} onChange={(e) => setChecked(e.target.checked)} />
        The process is gone, and I looked in the system that the tool acts on
      </label>
      <div className="buttons">
        <Decision blocked={busy || !checked} onClick={() => submit({ ran: true, result: found, reason: found })}>
          It ran
        </Decision>
        <Decision blocked={busy || !checked} onClick={() => submit({ ran: false, reason: found })}>
          It did not run
        </Decision>
      </div>
    </fieldset>
  )
}
