import { type ReactNode, useMemo, useState } from 'react'
import { OUTCOMES } from '../src/shared/describe.ts'
import { go, useAddress } from './address.ts'
import { save } from './client.ts'
import { Search } from './search.tsx'
import { Problem } from './text.tsx'
import { useServerAheadMs } from './time.tsx'

const { failed, rejected, blocked, expired, cancelled } = OUTCOMES
const ENDINGS = { '': 'Any outcome', done: 'Ran or failed', failed, rejected, blocked, expired, cancelled }
const PERIODS = { 'Any time': '', 'Last hour': '1', 'Last 24 hours': '24', 'Last 7 days': '168', 'Last 30 days': '720' }

/** The address as a query for the server. What a link holds that no filter offers is left out. */
export function useQuery(): { query: string; isFiltered: boolean } {
  const { view, search = '', mine, outcome = '', hours = '' } = useAddress()
  const aheadMs = useServerAheadMs()
  return useMemo(() => {
    const status = { 'in-doubt': 'running', history: 'ended' }[view as string] ?? view
    const query = new URLSearchParams({ status })
    if (search.trim()) query.set('search', search.trim())
    if (view === 'pending' && mine) query.set('mine', 'true')
    if (view === 'history' && outcome && Object.hasOwn(ENDINGS, outcome)) query.set('status', outcome)
    if (view === 'history' && hours && Object.values(PERIODS).includes(hours)) {
      query.set('since', String(Date.now() + aheadMs - Number(hours) * 3_600_000))
    }
    return { query: String(query), isFiltered: String(query) !== `status=${status}` }
  }, [view, search, mine, outcome, hours, aheadMs])
}

function Export({ query }: { query: string }): ReactNode {
  const [state, setState] = useState<'busy' | Error>()
  function start(): void {
    if (state === 'busy') return
    setState('busy')
    save(`history.csv?${query}`, 'reins-history.csv').then(() => setState(undefined), setState)
  }
  return (
    <>
      <button type="button" aria-disabled={state === 'busy'} onClick={start}>
        {state === 'busy' ? 'Exporting…' : 'Export CSV'}
      </button>
      {state instanceof Error && <Problem error={state} />}
    </>
  )
}

export function Filters({ query }: { query: string }): ReactNode {
  const { view, mine, outcome = '', hours = '' } = useAddress()
  return (
    <div className="filters">
      <Search />
      {view === 'pending' && (
        <label className="check">
          <input
            type="checkbox"
            checked={Boolean(mine)}
            onChange={(e) => go({ mine: e.target.checked ? '1' : '', after: '' })}
          />
          Only calls that wait for me
        </label>
      )}
      {view === 'history' && (
        <>
          <select aria-label="Outcome" value={outcome} onChange={(e) => go({ outcome: e.target.value, after: '' })}>
            {Object.entries(ENDINGS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
          <select aria-label="Period" value={hours} onChange={(e) => go({ hours: e.target.value, after: '' })}>
            {Object.entries(PERIODS).map(([label, value]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
          <Export query={query} />
        </>
      )}
    </div>
  )
}
