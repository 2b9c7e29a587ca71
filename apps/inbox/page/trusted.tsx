import type { Trust } from '@reins/core'
import { type ReactNode, useState } from 'react'
import { principalName } from '../src/describe.ts'
import { send, useLive } from './client.ts'
import { Decision } from './controls.tsx'
import { Search } from './search.tsx'
import { useSteadyRows } from './steady-rows.ts'
import { Problem, Text } from './text.tsx'
import { Ago, TimeLeft } from './time.tsx'

function Grants({ search }: { search: string }): ReactNode {
  const { data, error } = useLive<{ trust: Trust[]; more: boolean }>(`trust?${new URLSearchParams({ search })}`, 2000)
  const [refusal, setRefusal] = useState<Error>()
  const rows = useSteadyRows(data?.trust, true)
  const revoke = (id: string): unknown => send('DELETE', `trust/${id}`).then(() => setRefusal(undefined), setRefusal)
  return (
    <>
      <Problem error={refusal ?? error} />
      <ul>
        {rows.map(({ id, tool, sessionId, principal, by, grantedAt, expiresAt, gone }) => (
          <li key={id} className={gone ? 'gone' : undefined}>
            <div>
              <strong>
                <Text>{tool}</Text>
              </strong>{' '}
              {expiresAt && !gone && <TimeLeft until={expiresAt} />}
              <p>
                Session <Text>{sessionId}</Text>
                {principal !== undefined && (
                  <>
                    , for <Text>{principalName(principal)}</Text>
                  </>
                )}
              </p>
              <p className="faint">
                Trusted by <Text>{by}</Text> <Ago at={grantedAt} />
              </p>
            </div>
            <Decision className="wary" blocked={gone} onClick={() => revoke(id)}>
              {gone ? 'Ended' : 'Revoke'}
            </Decision>
          </li>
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
  const [search, setSearch] = useState('')
  return (
    <main className="trusted">
      <h2>Trusted tools</h2>
      <p className="faint">These run in their session without asking. Trust begins when the approved call starts.</p>
      <Search onSearch={setSearch} />
      <Grants key={search} search={search} />
    </main>
  )
}
