// The one confirmation for several calls, which then tells what became of each.
import type { CallReport } from '@reins/core'
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { PartlyShown } from './arguments.tsx'
import { answerItem, canBeSent, type Item, mayNeedAnotherTry, readItem } from './batch-items.ts'
import { Proposal, Requester } from './call-facts.tsx'
import { pathOf } from './client.ts'
import { Decision } from './controls.tsx'
import { useLive } from './live.ts'
import { useMe } from './me.ts'
import { Outcome, Progress } from './outcome.tsx'
import { stampOf } from './sending.tsx'
import { Problem, Text } from './text.tsx'

interface Props {
  readonly ids: readonly string[]
  readonly response: boolean
  /** Is given the calls that need no further try. */
  close(settled: readonly string[]): void
}

const State = ({ report }: { report: CallReport }): ReactNode =>
  report.approval.status === 'pending' ? <Progress report={report} /> : <Outcome report={report} />

/** After a lost reply, only the record can say what became of an answer. */
function Unsure({
  item,
  update,
}: {
  item: Item & { shown: CallReport; error: Error }
  update(item: Item): void
}): ReactNode {
  const { id, shown, error } = item
  const { data } = useLive<CallReport>(`${pathOf(id)}/report`)
  const settle = useEffectEvent((after: CallReport) => update({ id, is: 'moved', shown, after }))
  useEffect(() => {
    if (data && stampOf(data) !== stampOf(shown)) settle(data)
  }, [data, shown])
  return <Problem error={Error(`${error.message} This may yet be recorded, and sending it again is safe.`)} />
}

function Result({ item, update }: { item: Item; update(item: Item): void }): ReactNode {
  switch (item.is) {
    case 'unread':
    case 'refused':
      return <Problem error={item.error} />
    case 'unsure':
      return <Unsure item={item} update={update} />
    case 'recorded':
    case 'moved':
      return item.after ? <State report={item.after} /> : <p>Recorded.</p>
    default:
      return (
        <>
          {item.is === 'left-out' && (
            <p className="notice warn">Left out: this call has changed since you selected it.</p>
          )}
          <State report={item.shown} />
        </>
      )
  }
}

export function BatchReview({ ids, response, close }: Props): ReactNode {
  const [items, setItems] = useState<readonly Item[]>()
  const [reason, setReason] = useState('')
  const [busy, setBusy] = useState(false)
  const me = useMe()
  const dialog = useRef<HTMLDialogElement>(null)
  useEffect(() => {
    dialog.current?.showModal()
    Promise.all(ids.map(readItem)).then(setItems)
  }, [ids])
  const open = items?.filter(canBeSent) ?? []
  const update = (item: Item): void => setItems((all) => all?.map((each) => (each.id === item.id ? item : each)))

  async function answerAll(): Promise<void> {
    setBusy(true)
    for (const item of open) {
      const answered = await answerItem(item, { response, reason: reason.trim() || undefined }, me.by)
      update(answered)
      // The rest would each wait for the same time-out, or go out with nobody looking.
      if (answered.is === 'unsure' || !dialog.current) break
    }
    setBusy(false)
  }

  const done = (): void => close(items?.filter((item) => !mayNeedAnotherTry(item)).map(({ id }) => id) ?? [])
  const verb = response ? 'Approve' : 'Reject'
  const calls = open.length === 1 ? '1 call' : `${open.length} calls`
  const recorded = items?.filter(({ is }) => is === 'recorded').length ?? 0
  const hasTried = items?.some(({ is }) => !['open', 'left-out', 'unread'].includes(is))
  return (
    <dialog
      className="batch call"
      aria-label={`${verb} several calls`}
      ref={dialog}
      // A browser does not let a page refuse Esc twice.
      onClose={() => (busy ? dialog.current?.showModal() : done())}
    >
      <header>
        <h2>
          {hasTried ? `${recorded} of ${ids.length} answers confirmed` : items ? `${verb} ${calls}?` : 'Loading…'}
        </h2>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the list must scroll by keyboard */}
      <ol className="body" aria-label="The calls" tabIndex={0}>
        {items?.map((item) => (
          <li key={item.id}>
            <p className="name">
              <Text>{item.shown?.approval.toolUse.name ?? item.id}</Text>
            </p>
            {item.shown && <Requester approval={item.shown.approval} />}
            <Result item={item} update={update} />
            {item.shown && <Proposal report={item.shown} />}
          </li>
        ))}
      </ol>
      <footer>
        <div className="actions">
          {open.length > 0 && (
            <label>
              {response ? 'Reason, for the record (optional)' : 'Reason, which the model will read (optional)'}
              <input dir="auto" value={reason} onChange={(e) => setReason(e.target.value)} />
            </label>
          )}
          {response && <PartlyShown />}
          <div className="buttons">
            {open.length > 0 && (
              <Decision className={response ? 'primary' : 'danger'} blocked={busy} onClick={answerAll}>
                {busy ? 'Sending…' : `${verb} ${calls}`}
              </Decision>
            )}
            <button type="button" aria-disabled={busy} onClick={() => busy || done()}>
              {hasTried ? 'Close' : 'Cancel'}
            </button>
          </div>
        </div>
      </footer>
    </dialog>
  )
}
