import { useEffect, useState } from 'react'
import { changes, type Refusal, readText } from './client.ts'

interface Live<T> {
  readonly data?: T
  readonly error?: Refusal
}

/** Stores announce nothing, so this polls while the tab is in view, and less often when answers are slow. */
export function useLive<T>(path: string, everyMs = 1000): Live<T> {
  const [state, setState] = useState<Live<T> & { path?: string; text?: string }>({})
  useEffect(() => {
    let timer: number | undefined
    let latest: AbortController | undefined
    const stop = (): void => {
      clearTimeout(timer)
      latest?.abort()
    }
    async function poll(): Promise<void> {
      stop()
      latest = new AbortController()
      const { signal } = latest
      const started = performance.now()
      try {
        const text = await readText(path, signal)
        const data = JSON.parse(text)
        if (signal.aborted) return
        setState((old) => (old.path === path && old.text === text && !old.error ? old : { path, text, data }))
      } catch (error) {
        if (signal.aborted) return
        setState((old) => ({ ...(old.path === path && old), path, error: error as Refusal }))
      }
      const delayMs = Math.max(everyMs, Math.min(5 * (performance.now() - started), 15_000))
      if (!document.hidden) timer = setTimeout(poll, delayMs)
    }
    poll()
    changes.addEventListener('change', poll)
    document.addEventListener('visibilitychange', poll)
    return () => {
      stop()
      changes.removeEventListener('change', poll)
      document.removeEventListener('visibilitychange', poll)
    }
  }, [path, everyMs])
  return state.path === path ? state : {}
}
