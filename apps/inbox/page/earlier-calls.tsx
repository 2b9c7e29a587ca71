import type { ReactNode } from 'react'
import type { Summary } from '../src/shared/summary.ts'
import { go } from './address.ts'
import { pathOf } from './client.ts'
import { useLive } from './live.ts'
import { CallRow } from './row.tsx'

/** This reads a whole session, so it is polled slowly. */
const EVERY_MS = 15_000

export function EarlierCalls({ id }: { id: string }): ReactNode {
  const { data, error } = useLive<{ approvals: Summary[]; more: boolean }>(`${pathOf(id)}/before`, EVERY_MS)
  if (!error && !data?.approvals.length && !data?.more) return null
  return (
    <>
      <h3>Earlier in this session</h3>
      <ul className="earlier">
        {data?.approvals.map((call) => (
          <li key={call.id}>
            <CallRow call={call} className="earlier-row" onClick={() => go({ call: call.id })} />
          </li>
        ))}
      </ul>
      {error && <p className="faint">The session's calls cannot be read just now.</p>}
      {data?.more && <p className="faint">There are more. Search for the session to find them.</p>}
    </>
  )
}
