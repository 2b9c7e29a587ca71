// The view, the filters and the open call live in the address, for links, reloads and the back button.
import { useMemo, useSyncExternalStore } from 'react'

export const VIEWS = {
  pending: 'Pending',
  answered: 'Answered',
  'in-doubt': 'In doubt',
  history: 'History',
  trust: 'Trust',
}

export type View = keyof typeof VIEWS

export interface Address {
  readonly view: View
  readonly search?: string
  readonly mine?: string
  readonly outcome?: string
  readonly hours?: string
  /** Where the page of the list starts. */
  readonly after?: string
  readonly call?: string
}

function parse(hash: string): Address {
  const { view = '', ...rest } = Object.fromEntries(new URLSearchParams(hash.slice(1)))
  // Trust has no place for a call, so one that is added to its address opens in Pending.
  const isKnown = Object.hasOwn(VIEWS, view) && !(view === 'trust' && rest.call)
  return { ...rest, view: isKnown ? (view as View) : 'pending' }
}

function subscribe(onChange: () => void): () => void {
  addEventListener('popstate', onChange)
  return () => removeEventListener('popstate', onChange)
}

export function useAddress(): Address {
  const hash = useSyncExternalStore(subscribe, () => location.hash)
  return useMemo(() => parse(hash), [hash])
}

/** Where the pages before this one start. A store can only be read forwards. */
export const earlierPages = (): string[] => history.state?.earlierPages ?? []

export function go(changes: Partial<Address>, how: { replace?: boolean; earlierPages?: string[] } = {}): void {
  const address = { ...parse(location.hash), ...changes }
  const entries = Object.entries(address).filter(([key, value]) => value && !(key === 'view' && value === 'pending'))
  const hash = entries.length > 0 ? `#${new URLSearchParams(entries)}` : ''
  const state = { earlierPages: address.after ? (how.earlierPages ?? earlierPages()) : [] }
  const method = how.replace || hash === location.hash ? 'replaceState' : 'pushState'
  history[method](state, '', location.pathname + location.search + hash)
  dispatchEvent(new PopStateEvent('popstate'))
}

/** Moving from call to call adds nothing to the browser's history, so that Back leads to the list. */
export const openCall = (id = ''): void => go({ call: id }, { replace: Boolean(id && parse(location.hash).call) })

/** The search goes along to the other view. */
export const openView = (view: View): void => go({ view, mine: '', outcome: '', hours: '', after: '', call: '' })
