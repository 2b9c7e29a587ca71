import { createContext, type ReactNode, use, useEffect, useState } from 'react'
import { duration } from '../src/shared/describe.ts'

const Now = createContext(0)
const ServerAheadMs = createContext(0)

/** Counts from the server's time, since this device's clock may be wrong. */
export function Clock({ serverNow, children }: { serverNow: number; children: ReactNode }): ReactNode {
  const [now, setNow] = useState(serverNow)
  const [aheadMs] = useState(() => serverNow - Date.now())
  useEffect(() => {
    const offset = serverNow - Date.now()
    setNow(serverNow)
    const timer = setInterval(() => setNow(Date.now() + offset), 1000)
    return () => clearInterval(timer)
  }, [serverNow])
  return (
    <ServerAheadMs value={aheadMs}>
      <Now value={now}>{children}</Now>
    </ServerAheadMs>
  )
}

export const useNow = (): number => use(Now)

/** Added to `Date.now()`, this gives the server's time without a new render every second. */
export const useServerAheadMs = (): number => use(ServerAheadMs)

const inFull = (at: number): string =>
  new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' })

/** To the second, and with the zone. */
export function FullTime({ at }: { at: number }): ReactNode {
  return <time dateTime={new Date(at).toJSON()}>{inFull(at)}</time>
}

export function Ago({ at }: { at: number }): ReactNode {
  const ms = use(Now) - at
  return <time title={inFull(at)}>{ms < 10_000 ? 'just now' : `${duration(ms)} ago`}</time>
}

export function TimeLeft({ until }: { until: number }): ReactNode {
  const ms = until - use(Now)
  return (
    <time className={ms < 300_000 ? 'tag warn' : 'tag'} title={`Expires ${inFull(until)}`}>
      {duration(ms)} left
    </time>
  )
}
