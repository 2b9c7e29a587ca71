import { useEffect, useState } from 'react'

const TOKEN = 'reins-inbox-token'
const changes = new EventTarget()

/** The page's own address may lack its closing slash, so links start from this script's. */
export const urlOf = (path: string): string => import.meta.resolve(`./${path}`)

export class Refusal extends Error {
  readonly code: string

  constructor(code: string, message: string) {
    super(message)
    this.code = code
  }
}

const refresh = (): boolean => changes.dispatchEvent(new Event('change'))

/** Kept for this tab alone. A cookie would go to every other port of the same host. */
export function setToken(token: string): void {
  sessionStorage.setItem(TOKEN, token)
  refresh()
}

/** In the demo a token ends with the name that it stands for. */
export const actAs = (name: string): void => setToken(`${sessionStorage.getItem(TOKEN)?.split('.')[0]}.${name}`)

export const hasToken = (): boolean => Boolean(sessionStorage.getItem(TOKEN))

export function takeTokenFromLink(): void {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1]
  if (!token) return
  history.replaceState(null, '', location.pathname)
  setToken(token)
}

async function request(path: string, init: RequestInit, headers: Record<string, string> = {}): Promise<string> {
  const token = sessionStorage.getItem(TOKEN)
  const authorization: Record<string, string> = token ? { authorization: `Bearer ${encodeURI(token)}` } : {}
  const response = await fetch(urlOf(`api/${path}`), { ...init, headers: { ...headers, ...authorization } }).catch(
    () => {
      throw new Refusal('unreachable', 'The inbox or its store cannot be reached.')
    },
  )
  if (response.ok) return response.text()
  const { error } = await response.json().catch(() => ({}))
  throw new Refusal(
    error?.code ?? 'failed',
    error?.message ?? String(error ?? `The server answered ${response.status}.`),
  )
}

export async function send<T>(method: string, path: string, body?: unknown, headers = {}): Promise<T> {
  try {
    const init = { method, body: JSON.stringify(body) }
    return JSON.parse(await request(path, init, { ...headers, 'content-type': 'application/json' }))
  } finally {
    refresh()
  }
}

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
        const text = await request(path, { signal: AbortSignal.any([signal, AbortSignal.timeout(15_000)]) })
        const data = JSON.parse(text)
        if (signal.aborted) return
        setState((old) => (old.path === path && old.text === text && !old.error ? old : { path, text, data }))
      } catch (error) {
        if (signal.aborted) return
        setState((old) => ({ ...(old.path === path && old), path, error: error as Refusal }))
      }
      const delayMs = Math.min(Math.max(everyMs, 5 * (performance.now() - started)), 15_000)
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
