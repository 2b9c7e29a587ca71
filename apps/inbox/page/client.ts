// Requests to the inbox's API, and the token that goes with them.
const TOKEN = 'reins-inbox-token'
const SEND_TIMEOUT_MS = 10_000
const READ_TIMEOUT_MS = 15_000
const SAVE_TIMEOUT_MS = 300_000

/** Fires `change` when the token has changed or something was sent, so that what is shown is read again. */
export const changes = new EventTarget()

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

export async function readText(path: string, stop?: AbortSignal): Promise<string> {
  const timeout = AbortSignal.timeout(READ_TIMEOUT_MS)
  return (await request(path, { signal: stop ? AbortSignal.any([stop, timeout]) : timeout })).text()
}

export async function read<T>(path: string): Promise<T> {
  return JSON.parse(await readText(path))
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
