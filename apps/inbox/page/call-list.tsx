import { type ReactNode, type Ref, useEffect, useImperativeHandle, useRef, useState } from 'react'
import type { Summary } from '../src/describe.ts'
import { useLive } from './client.ts'
import { useKeys } from './controls.tsx'
import { Status } from './status.tsx'
import { type Row, useSteadyRows } from './steady-rows.ts'
import { Problem, Text } from './text.tsx'
import { Ago, TimeLeft } from './time.tsx'

export interface Stepper {
  /** Opens the next row, or the previous, and says whether there was one. */
  step(by: 1 | -1): boolean
}

interface Props {
  readonly query: string
  readonly empty: string
  readonly selected?: string
  readonly ref: Ref<Stepper>
  open(id: string): void
}

function Line({ row }: { row: Row<Summary> }): ReactNode {
  const { tool, preview, principal, sessionId, status, by, waitsFor, expiresAt, gone } = row
  const tag = status !== 'pending' ? <Status status={status} /> : expiresAt && <TimeLeft until={expiresAt} />
  return (
    <>
      <strong>
        <Text>{tool}</Text>
      </strong>
      {gone ? <span className="tag">Left this list</span> : tag}
      <span className="preview">
        <Text>{preview || 'No arguments'}</Text>
      </span>
      <span className="who">
        <Text>{`${principal ?? sessionId}${by ? ` · decided by ${by}` : ''}${waitsFor ? ` · waits for ${waitsFor}` : ''}`}</Text>
      </span>
      <Ago at={status === 'pending' ? row.createdAt : row.updatedAt} />
    </>
  )
}

function Rows({ rows: latest, selected, open, ref }: Omit<Props, 'query' | 'empty'> & { rows: Summary[] }): ReactNode {
  const [pointed, setPointed] = useState(false)
  const [focused, setFocused] = useState<string>()
  const rows = useSteadyRows(latest, pointed, [selected, focused])
  const list = useRef<HTMLUListElement>(null)

  function step(by: 1 | -1): boolean {
    const at = rows.findIndex(({ id }) => id === selected)
    const ahead = by > 0 ? rows.slice(at + 1) : rows.slice(0, Math.max(at, 0)).reverse()
    const next = ahead.find(({ gone }) => !gone)
    if (next) open(next.id)
    return next !== undefined
  }
  useImperativeHandle(ref, () => ({ step }))
  useKeys({ j: () => step(1), k: () => step(-1) })
  useEffect(() => {
    if (selected) list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' })
  }, [selected])

  return (
    <ul className="rows" ref={list} onPointerEnter={() => setPointed(true)} onPointerLeave={() => setPointed(false)}>
      {rows.map((row) => (
        <li key={row.id}>
          <button
            type="button"
            className={row.gone ? 'row gone' : 'row'}
            aria-current={row.id === selected}
            onClick={() => open(row.id)}
            onFocus={() => setFocused(row.id)}
            onBlur={() => setFocused(undefined)}
          >
            <Line row={row} />
          </button>
        </li>
      ))}
    </ul>
  )
}

/** One page at a time, so that neither the store nor the browser pays for the length of the list. */
export function CallList({ query, empty, ...rest }: Props): ReactNode {
  const [cursors, setCursors] = useState<string[]>([])
  const after = cursors.at(-1)
  const { data, error } = useLive<{ approvals: Summary[]; next?: string }>(
    `approvals?${query}${after ? `&after=${after}` : ''}`,
  )
  const next = data?.next
  const nothing = next ? 'No match so far. The next page searches further.' : after ? 'There are no more.' : empty
  return (
    <>
      <div className="scroll" key={after}>
        <Problem error={error?.code === 'unreachable' ? undefined : error} />
        {data && <Rows rows={data.approvals} {...rest} />}
        {!data?.approvals.length && (
          <p className="empty">{error ? 'The calls cannot be read just now.' : data ? nothing : 'Loading…'}</p>
        )}
      </div>
      {(after || next) && (
        <nav className="pager" aria-label="Pages">
          <button type="button" aria-disabled={!after} onClick={() => setCursors(cursors.slice(0, -1))}>
            Previous
          </button>
          <span>Page {cursors.length + 1}</span>
          <button type="button" aria-disabled={!next} onClick={() => next && setCursors([...cursors, next])}>
            Next
          </button>
        </nav>
      )}
    </>
  )
}
