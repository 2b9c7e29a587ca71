import { type ReactNode, type Ref, useEffect, useImperativeHandle, useRef, useState } from 'react'
import type { Summary } from '../src/shared/summary.ts'
import { earlierPages, go, openCall, useAddress } from './address.ts'
import { useTicked } from './batch.tsx'
import { useKeys } from './keys.ts'
import { useLive } from './live.ts'
import { CallRow } from './row.tsx'
import { useSteadyRows } from './steady-rows.ts'
import { Problem } from './text.tsx'

export interface Stepper {
  /** Opens the next row, or the previous, and says whether there was one. */
  step(by: 1 | -1): boolean
}

interface RowsProps {
  readonly rows: readonly Summary[]
  readonly ref: Ref<Stepper>
  /** Called at either end of the page. It says whether there is another. */
  turn(by: 1 | -1): boolean
}

function Rows({ rows: latest, ref, turn }: RowsProps): ReactNode {
  const { call: selected, view } = useAddress()
  const [pointed, setPointed] = useState(false)
  const [focused, setFocused] = useState<string>()
  const rows = useSteadyRows(latest, pointed, [selected, focused])
  const ticked = useTicked()
  const list = useRef<HTMLUListElement>(null)
  const at = rows.findIndex(({ id }) => id === selected)

  function step(by: 1 | -1): boolean {
    const ahead = by > 0 ? rows.slice(at + 1) : rows.slice(0, Math.max(at, 0)).reverse()
    const next = ahead.find(({ gone }) => !gone)
    if (next) openCall(next.id)
    return next !== undefined || turn(by)
  }
  useImperativeHandle(ref, () => ({ step }))
  useKeys({ j: () => step(1), k: () => step(-1), x: () => rows[at]?.row.batchable && ticked.toggle(rows[at].id) })
  useEffect(() => {
    if (selected) list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' })
  }, [selected])

  return (
    <ul className="rows" ref={list} onPointerEnter={() => setPointed(true)} onPointerLeave={() => setPointed(false)}>
      {rows.map((call) => (
        <li key={call.id} onFocus={() => setFocused(call.id)} onBlur={() => setFocused(undefined)}>
          {view === 'pending' && (
            <label className="tick">
              <input
                type="checkbox"
                aria-label={`Select ${call.tool}, ${call.preview}`}
                disabled={!ticked.ids.includes(call.id) && (!call.row.batchable || call.gone || ticked.isFull)}
                checked={ticked.ids.includes(call.id)}
                onChange={() => ticked.toggle(call.id)}
              />
            </label>
          )}
          <CallRow
            call={call}
            className={call.gone ? 'row gone' : 'row'}
            aria-current={call.id === selected}
            onClick={() => openCall(call.id)}
          />
        </li>
      ))}
    </ul>
  )
}

/** One page at a time, so that neither the store nor the browser pays for the length of the list. */
export function CallList({ query, empty, ref }: { query: string; empty: string; ref: Ref<Stepper> }): ReactNode {
  const { after, call: selected } = useAddress()
  const { data, error } = useLive<{ approvals: Summary[]; next?: string }>(
    `approvals?${query}${after ? `&${new URLSearchParams({ after })}` : ''}`,
  )
  const next = data?.next
  const stepping = useRef<{ by: 1 | -1; from: string | undefined }>(undefined)

  function turn(by: 1 | -1): boolean {
    const earlier = earlierPages()
    if (by > 0 && next) go({ after: next }, { earlierPages: [...earlier, after ?? ''] })
    if (by < 0 && after) go({ after: earlier.at(-1) ?? '' }, { earlierPages: earlier.slice(0, -1) })
    return Boolean(by > 0 ? next : after)
  }

  /** The open call closes at once, so that a key meant for the next one cannot reach it. */
  function stepOver(by: 1 | -1): boolean {
    if (!turn(by)) return false
    go({ call: '' }, { replace: true })
    stepping.current = { by, from: after }
    return true
  }
  useEffect(() => {
    if (!data || !stepping.current || stepping.current.from === after) return
    const call = selected ?? data.approvals.at(stepping.current.by > 0 ? 0 : -1)?.id
    stepping.current = undefined
    go({ call }, { replace: true })
  }, [data, selected, after])

  const nothing = next ? 'No match so far. The next page searches further.' : after ? 'There are no more.' : empty
  return (
    <>
      <div className="scroll" key={after}>
        <Problem error={error?.code === 'unreachable' ? undefined : error} />
        {data && <Rows rows={data.approvals} ref={ref} turn={stepOver} />}
        {!data?.approvals.length && (
          <p className="empty">{error ? 'The calls cannot be read just now.' : data ? nothing : 'Loading…'}</p>
        )}
      </div>
      {(after || next) && (
        <nav className="pager" aria-label="Pages">
          <button type="button" aria-disabled={!after} onClick={() => turn(-1)}>
            Previous
          </button>
          <span>{after && earlierPages().length === 0 ? 'A later page' : `Page ${earlierPages().length + 1}`}</span>
          <button type="button" aria-disabled={!next} onClick={() => turn(1)}>
            Next
          </button>
        </nav>
      )}
    </>
  )
}
