import { type ReactNode, useEffect, useMemo } from 'react'
import { voter } from '../src/shared/describe.ts'
import { type Overview, UNUSED } from '../src/shared/overview.ts'
import { wordsOf } from '../src/shared/words.ts'
import { openView, useAddress, VIEWS, type View } from './address.ts'
import { Calls } from './calls.tsx'
import { Chat } from './chat.tsx'
import { actAs, hasToken, type Refusal, setToken, urlOf } from './client.ts'
import { takeFocus } from './controls.tsx'
import { useKeysAreOff } from './keys.ts'
import { useLive } from './live.ts'
import { SignedIn } from './me.ts'
import { MissedFailures } from './sending.tsx'
import { Problem, Searched, Text } from './text.tsx'
import { Clock } from './time.tsx'
import { Trusted } from './trusted.tsx'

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

function Who({ overview }: { overview: Overview }): ReactNode {
  if (overview.demo) {
    return (
      <label className="act-as">
        Act as
        <select value={overview.by} onChange={(e) => actAs(e.target.value)}>
          {overview.demo.map((person) => (
            <option key={person.by} value={person.by}>
              {voter(person)}
            </option>
          ))}
        </select>
      </label>
    )
  }
  return (
    <>
      <p className="me" title="Your answers are recorded under this name">
        <Text>{voter(overview)}</Text>
      </p>
      {hasToken() && (
        <button type="button" className="quiet" onClick={() => setToken('')}>
          Sign out
        </button>
      )}
    </>
  )
}

function Top({ overview }: { overview: Overview }): ReactNode {
  const { view } = useAddress()
  const counts: Record<string, number> = { pending: overview.pending, 'in-doubt': overview.running }
  return (
    <header className="top">
      <Brand />
      <nav aria-label="Views">
        {Object.entries(VIEWS).map(([name, label]) => (
          <button type="button" key={name} aria-current={name === view} onClick={() => openView(name as View)}>
            {label}
            {counts[name] ? <span className={`count ${name}`}>{capped(counts[name])}</span> : null}
          </button>
        ))}
      </nav>
      <Who overview={overview} />
    </header>
  )
}

export function App(): ReactNode {
  const { data, error } = useLive<Overview>('overview', 2000)
  const { view, search = '' } = useAddress()
  const words = useMemo(() => wordsOf(search), [search])
  const keysAreOff = useKeysAreOff()
  const pending = data?.pending
  useEffect(() => {
    document.title = pending ? `(${capped(pending)}) Reins inbox` : 'Reins inbox'
  }, [pending])

  if (error && (!data || ['needs_token', 'signed_out'].includes(error.code))) return <SignIn error={error} />
  if (!data) return <p className="empty loading">Loading…</p>
  return (
    <Clock serverNow={data.now}>
      {data.demo && <Chat />}
      <div className="inbox">
        <Top overview={data} />
        {data.unused && <p className="notice warn banner">{UNUSED}</p>}
        {error && (
          <p className="notice bad floating" role="alert">
            <Text>{error.message}</Text> What you see may be out of date.
          </p>
        )}
        {keysAreOff && !error && (
          <p className="notice info floating for-keyboards" role="status">
            There is no field to type in. Shortcuts are off until you press Esc or click.
          </p>
        )}
        <SignedIn key={data.by} value={data}>
          <MissedFailures />
          <Searched value={words}>{view === 'trust' ? <Trusted /> : <Calls />}</Searched>
        </SignedIn>
      </div>
    </Clock>
  )
}
