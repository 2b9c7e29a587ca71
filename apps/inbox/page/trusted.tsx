import type { Trust } from '@reins/core'
import type { ReactNode } from 'react'
import { principalName } from '../src/shared/describe.ts'
import { say } from '../src/shared/phrase.ts'
import { useAddress } from './address.ts'
import { Decision } from './controls.tsx'
import { useLive } from './live.ts'
import { useMe } from './me.ts'
import { Search } from './search.tsx'
import { useSending } from './sending.tsx'
import { type Row, useSteadyRows } from './steady-rows.ts'
import { Problem, Text, Words } from './text.tsx'
import { Ago, TimeLeft } from './time.tsx'

function Grant({ grant, isLive }: { grant: Row<Trust>; isLive: boolean }): ReactNode {
  const { id, tool, sessionId, principal, handler, by, grantedAt, expiresAt, gone } = grant
  const { busy, notice, send } = useSending(
    {
      id,
      label: `Revoking ${tool}`,
      stamp: JSON.stringify([gone, grantedAt]),
      acts: gone ? 1 : 0,
      address: { view: 'trust', call: '' },
    },
    isLive,
  )
  const mayRevoke = useMe().lacks.revoke === undefined
  return (
    <li className={gone ? 'gone' : undefined}>
      <div>
        <strong>
          <Text>{tool}</Text>
        </strong>{' '}
        {expiresAt && !gone && <TimeLeft until={expiresAt} />}
        <p>
          <Words>{say`Session ${sessionId}${principal === undefined ? [] : say`, for ${principalName(principal)}`}`}</Words>
        </p>
        <p className="faint">
          <Words>{say`Trusted by ${by} under ${handler}`}</Words> <Ago at={grantedAt} />
        </p>
        {notice}
      </div>
      {(mayRevoke || gone) && (
        <Decision className="wary" blocked={gone || busy} onClick={() => send('DELETE', `trust/${id}`)}>
          {gone ? 'Ended' : 'Revoke'}
        </Decision>
      )}
    </li>
  )
}

function Grants({ search }: { search: string }): ReactNode {
  const { data, error } = useLive<{ trust: Trust[]; more: boolean }>(`trust?${new URLSearchParams({ search })}`, 2000)
  const rows = useSteadyRows(data?.trust, true)
  return (
    <>
      <Problem error={error} />
      <ul>
        {rows.map((grant) => (
          <Grant key={grant.id} grant={grant} isLive={!error} />
        ))}
      </ul>
      {data && !error && rows.length === 0 && (
        <p className="empty">{search ? 'Nothing matches.' : 'No tool is trusted.'}</p>
      )}
      {data?.more && <p className="empty">There are more. Search to find them.</p>}
    </>
  )
}

export function Trusted(): ReactNode {
  const { search = '' } = useAddress()
  const role = useMe().lacks.revoke
  return (
    <main className="trusted">
      <h2>Trusted tools</h2>
      <p className="faint">
        These run in their session without asking. Trust begins when the approved call starts.
        {role !== undefined && <Words>{say` Only people with the role ${role} may revoke it.`}</Words>}
      </p>
      <Search />
      <Grants key={search} search={search.trim()} />
    </main>
  )
}
