import { useEffect, useState } from 'react'

const TOKEN = 'reins-inbox-token'
const SEND_TIMEOUT_MS = 10_000
const READ_TIMEOUT_MS = 15_000
const SAVE_TIMEOUT_MS = 300_000
const changes = new EventTarget()

/** The page's own address may lack its closing slash, so links start from this script's. */
export const urlOf = (path: string): string => import.meta.resolve(`./${path}`)

export const pathOf = (id: string): string => `approvals/${encodeURIComponent(id)}`

export class Refusal extends Error {
  readonly code: string
  /** The server said no. After any other failure, the request may have taken effect all the same. */
  readonly isDefinite: boolean

  constructor(code: string, message: string, isDefinite = false) {
    super(message)
    this.code = code
    this.isDefinite = isDefinite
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
  const parts = location.hash.slice(1).split('&')
  const token = parts.find((part) => part.startsWith('token='))
  if (!token) return
  const rest = parts.filter((part) => part !== token).join('&')
  history.replaceState(null, '', location.pathname + location.search + (rest && `#${rest}`))
  dispatchEvent(new PopStateEvent('popstate'))
  setToken(token.slice('token='.length))
}

async function request(path: string, init: RequestInit, headers: Record<string, string> = {}): Promise<Blob> {
  const token = sessionStorage.getItem(TOKEN)
  const authorization: Record<string, string> = token ? { authorization: `Bearer ${encodeURI(token)}` } : {}
  const unreachable = (cause: Error): never => {
    const message = cause.name === 'TimeoutError' ? 'The inbox did not reply in time.' : 'The inbox cannot be reached.'
    throw new Refusal('unreachable', message)
  }
  const response = await fetch(urlOf(`api/${path}`), { ...init, headers: { ...headers, ...authorization } }).catch(
    unreachable,
  )
  if (response.ok) return response.blob().catch(unreachable)
  const { error } = await response.json().catch(() => ({}))
  const message = error?.message ?? String(error ?? `The server answered ${response.status}.`)
  throw new Refusal(error?.code ?? 'failed', message, response.status < 500)
}

export async function read<T>(path: string): Promise<T> {
  return JSON.parse(await (await request(path, { signal: AbortSignal.timeout(READ_TIMEOUT_MS) })).text())
}

export async function send<T>(method: string, path: string, body?: unknown): Promise<T> {
  try {
    const init = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(SEND_TIMEOUT_MS) }
    return JSON.parse(await (await request(path, init, { 'content-type': 'application/json' })).text())
  } finally {
    refresh()
  }
}

/** A plain link could not carry the token. */
export async function save(path: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await request(path, { signal: AbortSignal.timeout(SAVE_TIMEOUT_MS) }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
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
        const body = await request(path, { signal: AbortSignal.any([signal, AbortSignal.timeout(READ_TIMEOUT_MS)]) })
        const text = await body.text()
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
