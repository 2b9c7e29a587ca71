// The one confirmation for several calls. It reads each once, and each answer carries the digest of what it showed.
import type { CallReport } from '@reins/core'
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { isFreeForm } from '../src/shared/describe.ts'
import { Proposal, Requester } from './call-facts.tsx'
import { pathOf, type Refusal, read, send, useLive } from './client.ts'
import { Decision } from './controls.tsx'
import { Outcome, Progress } from './outcome.tsx'
import { Problem, Text } from './text.tsx'

interface Props {
  readonly ids: readonly string[]
  readonly response: boolean
  /** Is given the calls that need no further try. */
  close(settled: readonly string[]): void
}

interface Item {
  readonly id: string
  readonly shown?: CallReport
  /** The call as it stood after the answer. */
  readonly after?: CallReport
  readonly sent?: boolean
  readonly error?: Refusal
}

interface ResultProps {
  readonly item: Item
  update(item: Item): void
}

const isOpen = ({ id, shown, after, sent, error }: Item): boolean =>
  shown?.approval.id === id && shown.may.answer && !isFreeForm(shown.approval) && !sent && !after && !error?.isDefinite

const State = ({ report }: { report: CallReport }): ReactNode =>
  report.approval.status === 'pending' ? <Progress report={report} /> : <Outcome report={report} />

/** After a lost reply, only the record can say what became of an answer. Once it does, the item is shown afresh. */
function Unsure({ item: { id, shown, error }, update }: ResultProps): ReactNode {
  const { data } = useLive<CallReport>(`${pathOf(id)}/report`)
  const settle = useEffectEvent((after: CallReport) => update({ id, shown, after }))
  useEffect(() => {
    if (data && !data.needsViewer) settle(data)
  }, [data])
  return <Problem error={Error(`${error?.message} This may yet be recorded, and sending it again is safe.`)} />
}

function Result({ item, update }: ResultProps): ReactNode {
  const { shown, after, sent, error } = item
  if (error) return error.isDefinite || !shown ? <Problem error={error} /> : <Unsure item={item} update={update} />
  if (after) return <State report={after} />
  if (sent) return <p>Recorded.</p>
  if (!shown) return null
  return (
    <>
      {!isOpen(item) && <p className="notice warn">Left out: this call has changed since you selected it.</p>}
      <State report={shown} />
    </>
  )
}

async function answerOne({ id, shown }: Item, answer: { response: boolean; reason?: string }): Promise<Item> {
  const sending = send('POST', `${pathOf(id)}/answer`, { ...answer, digest: shown?.approval.digest })
  const error = await sending.then(
    () => undefined,
    (refusal: Refusal) => refusal,
  )
  if (error) return { id, shown, error }
  return { id, shown, sent: true, after: await read<CallReport>(`${pathOf(id)}/report`).catch(() => undefined) }
}

const showModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal()

export function BatchReview({ ids, response, close }: Props): ReactNode {
  const [items, setItems] = useState<readonly Item[]>()
  const [reason, setReason] = useState('')
  const [busy, setBusy] = useState(false)
  useEffect(() => {
    const load = (id: string): Promise<Item> =>
      read<CallReport>(`${pathOf(id)}/report`).then(
        (shown) => ({ id, shown }),
        (error: Refusal) => ({ id, error }),
      )
    Promise.all(ids.map(load)).then(setItems)
  }, [ids])
  const open = items?.filter(isOpen) ?? []
  const update = (item: Item): void => setItems((all) => all?.map((each) => (each.id === item.id ? item : each)))

  async function answerAll(): Promise<void> {
    setBusy(true)
    for (const { id, shown } of open) {
      const item = await answerOne({ id, shown }, { response, reason: reason.trim() || undefined })
      update(item)
      // The rest would each wait for the same time-out.
      if (item.error && !item.error.isDefinite) break
    }
    setBusy(false)
  }

  const done = (): void =>
    close(items?.filter((item) => !isOpen(item) && (item.shown || item.error?.isDefinite)).map(({ id }) => id) ?? [])
  const verb = response ? 'Approve' : 'Reject'
  const calls = open.length === 1 ? '1 call' : `${open.length} calls`
  const recorded = items?.filter(({ sent }) => sent).length ?? 0
  const hasTried = items?.some(({ sent, after, shown, error }) => sent || after || (shown && error))
  return (
    <dialog
      className="batch call"
      aria-label={`${verb} several calls`}
      ref={showModal}
      onClose={done}
      onCancel={(e) => busy && e.preventDefault()}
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
          {response && (
            <p className="notice warn partial">
              Part of the arguments is behind “Show more”. An approval covers that too.
            </p>
          )}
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
