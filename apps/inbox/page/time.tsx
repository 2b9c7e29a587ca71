import { createContext, type ReactNode, use, useEffect, useState } from 'react'
import { duration } from '../src/describe.ts'

const Now = createContext(0)

/** Counts from the server's time, since this device's clock may be wrong. */
export function Clock({ serverNow, children }: { serverNow: number; children: ReactNode }): ReactNode {
  const [now, setNow] = useState(serverNow)
  useEffect(() => {
    const offset = serverNow - Date.now()
    setNow(serverNow)
    const timer = setInterval(() => setNow(Date.now() + offset), 1000)
    return () => clearInterval(timer)
  }, [serverNow])
  return <Now value={now}>{children}</Now>
}

export function Ago({ at }: { at: number }): ReactNode {
  const ms = use(Now) - at
  return <time title={new Date(at).toLocaleString()}>{ms < 10_000 ? 'just now' : `${duration(ms)} ago`}</time>
}

export function TimeLeft({ until }: { until: number }): ReactNode {
  const ms = until - use(Now)
  return (
    <time className={ms < 300_000 ? 'tag warn' : 'tag'} title={`Expires ${new Date(until).toLocaleString()}`}>
      {duration(ms)} left
    </time>
  )
}
