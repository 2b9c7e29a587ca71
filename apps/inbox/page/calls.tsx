import { type ReactNode, useEffect, useRef, useState } from 'react'
import { Call } from './call.tsx'
import { CallList, type Stepper } from './call-list.tsx'
import { Search } from './search.tsx'
import { statusLabel } from './status.tsx'

const EMPTY = {
  pending: 'Nothing is waiting. New calls appear here as they arrive.',
  answered: 'No answered call is waiting for its agent or a worker.',
  running: 'No call is running or in doubt.',
  ended: 'No call has ended yet.',
}
const ENDINGS = ['done', 'rejected', 'blocked', 'expired', 'cancelled'] as const
const PERIODS = { 'Any time': 0, 'Last hour': 1, 'Last 24 hours': 24, 'Last 7 days': 168, 'Last 30 days': 720 }

export type View = keyof typeof EMPTY

const linked = (): string | undefined => /^#call=([\w-]+)$/.exec(location.hash)?.[1]

/** The open call lives in the address, for links and the back button. Only the person ever changes it. */
function useOpenCall(): [string | undefined, (id?: string) => void] {
  const [id, setId] = useState(linked)
  useEffect(() => {
    const follow = (): void => setId(linked())
    addEventListener('popstate', follow)
    return () => removeEventListener('popstate', follow)
  }, [])
  function open(next?: string): void {
    history[id ? 'replaceState' : 'pushState'](null, '', next ? `#call=${next}` : location.pathname)
    setId(next)
  }
  return [id, open]
}

export function Calls({ view, me }: { view: View; me: string }): ReactNode {
  const [selected, open] = useOpenCall()
  const [filter, setFilter] = useState({ status: view as string, search: '', since: '0' })
  const list = useRef<Stepper>(null)
  const query = String(new URLSearchParams(filter))
  const filtered = filter.search || filter.status !== view || filter.since !== '0'
  const since = (hours: number): string => String(hours && Date.now() - hours * 3_600_000)
  return (
    <main className={selected ? 'split opened' : 'split'}>
      <section className="list" aria-label="Calls">
        <div className="filters">
          <Search onSearch={(search) => setFilter((old) => ({ ...old, search }))} />
          {view === 'ended' && (
            <>
              <select aria-label="Outcome" onChange={(e) => setFilter({ ...filter, status: e.target.value })}>
                <option value="ended">Any outcome</option>
                {ENDINGS.map((status) => (
                  <option key={status} value={status}>
                    {statusLabel(status)}
                  </option>
                ))}
              </select>
              <select
                aria-label="Period"
                onChange={(e) => setFilter({ ...filter, since: since(Number(e.target.value)) })}
              >
                {Object.entries(PERIODS).map(([label, hours]) => (
                  <option key={label} value={hours}>
                    {label}
                  </option>
                ))}
              </select>
            </>
          )}
        </div>
        <CallList
          key={query}
          ref={list}
          query={query}
          empty={filtered ? 'No call matches.' : EMPTY[view]}
          selected={selected}
          open={open}
        />
      </section>
      {selected ? (
        <Call key={selected} id={selected} me={me} open={open} openNext={() => list.current?.step(1) || open()} />
      ) : (
        <div className="call idle">
          <p>Open a call to see what it would do.</p>
          <dl className="keys">
            <dt>
              <kbd>j</kbd> <kbd>k</kbd>
            </dt>
            <dd>Next or previous call</dd>
            <dt>
              <kbd>a</kbd> <kbd>Enter</kbd>
            </dt>
            <dd>Approve</dd>
            <dt>
              <kbd>r</kbd> <kbd>Enter</kbd>
            </dt>
            <dd>Reject</dd>
            <dt>
              <kbd>e</kbd>
            </dt>
            <dd>Edit the arguments</dd>
            <dt>
              <kbd>/</kbd>
            </dt>
            <dd>Search</dd>
          </dl>
        </div>
      )}
    </main>
  )
}
