import { type ReactNode, useEffect, useState } from 'react'
import { voter } from '../src/describe.ts'
import { Calls, type View } from './calls.tsx'
import { Chat } from './chat.tsx'
import { actAs, hasToken, type Refusal, setToken, urlOf, useLive } from './client.ts'
import { takeFocus } from './controls.tsx'
import { Problem, Text } from './text.tsx'
import { Clock } from './time.tsx'
import { Trusted } from './trusted.tsx'

interface Overview {
  readonly by: string
  readonly roles?: readonly string[]
  readonly now: number
  readonly pending: number
  readonly running: number
  readonly demo?: readonly { by: string; roles?: readonly string[] }[]
}

const TABS = { pending: 'Pending', answered: 'Answered', running: 'In doubt', ended: 'History', trust: 'Trust' }
const capped = (count: number): string => (count > 99 ? '99+' : String(count))

function Brand(): ReactNode {
  return (
    <h1>
      <img src={urlOf('icon.svg')} alt="" width={24} height={24} /> Reins
    </h1>
  )
}

function SignIn({ error }: { error: Refusal }): ReactNode {
  return (
    <main className="sign-in">
      <Brand />
      {error.code === 'needs_token' ? (
        <form action={(form) => setToken(String(form.get('token')).trim())}>
          <p className="faint">Open the link that the inbox printed when it started, or enter your token.</p>
          <label>
            Token
            <input ref={takeFocus} name="token" type="password" autoComplete="current-password" required />
          </label>
          {hasToken() && <Problem error={Error('That token is not valid.')} />}
          <button type="submit" className="primary">
            Sign in
          </button>
        </form>
      ) : (
        <Problem error={error} />
      )}
    </main>
  )
}

export function App(): ReactNode {
  const { data, error } = useLive<Overview>('overview', 2000)
  const [tab, setTab] = useState<View | 'trust'>('pending')
  const pending = data?.pending
  useEffect(() => {
    document.title = pending ? `(${capped(pending)}) Reins inbox` : 'Reins inbox'
  }, [pending])

  if (error && (!data || ['needs_token', 'signed_out'].includes(error.code))) return <SignIn error={error} />
  if (!data) return <p className="empty loading">Loading…</p>
  const counts: Record<string, number> = { pending: data.pending, running: data.running }
  function show(name: typeof tab): void {
    if (name !== tab) history.replaceState(null, '', location.pathname)
    setTab(name)
  }
  return (
    <Clock serverNow={data.now}>
      {data.demo && <Chat />}
      <div className="inbox">
        <header className="top">
          <Brand />
          <nav aria-label="Views">
            {Object.entries(TABS).map(([name, label]) => (
              <button type="button" key={name} aria-current={name === tab} onClick={() => show(name as View)}>
                {label}
                {counts[name] ? <span className={`count ${name}`}>{capped(counts[name])}</span> : null}
              </button>
            ))}
          </nav>
          <p className="me" title="Your answers are recorded under this name">
            <Text>{voter(data)}</Text>
          </p>
          {data.demo && (
            <select aria-label="Act as" value={data.by} onChange={(e) => actAs(e.target.value)}>
              {data.demo.map((person) => (
                <option key={person.by} value={person.by}>
                  {voter(person)}
                </option>
              ))}
            </select>
          )}
          {hasToken() && (
            <button type="button" className="quiet" onClick={() => setToken('')}>
              Sign out
            </button>
          )}
        </header>
        {error && (
          <p className="notice bad offline" role="alert">
            <Text>{error.message}</Text> What you see may be out of date.
          </p>
        )}
        {tab === 'trust' ? <Trusted /> : <Calls key={tab} view={tab} me={data.by} />}
      </div>
    </Clock>
  )
}
