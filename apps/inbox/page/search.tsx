import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { go, useAddress } from './address.ts'
import { useKeys } from './keys.ts'

const DELAY_MS = 200

export function Search(): ReactNode {
  const { search = '' } = useAddress()
  const [typed, setTyped] = useState<string>()
  const field = useRef<HTMLInputElement>(null)
  useKeys({ '/': () => field.current?.focus() })

  function apply(): void {
    if (typed === undefined) return
    setTyped(undefined)
    // One entry in the browser's history for a search, not one for each letter.
    if (typed !== search) go({ search: typed, after: '' }, { replace: search !== '' && typed !== '' })
  }
  const applyLater = useEffectEvent(apply)
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(applyLater, DELAY_MS)
    return () => clearTimeout(timer)
  }, [typed])
  // The search goes along to the next view, even if it has only just been typed.
  useEffect(() => () => applyLater(), [])

  /** The keys are shortcuts again after this, so no call stays open for further words to reach. */
  function finish(): void {
    apply()
    go({ call: '' }, { replace: true })
    field.current?.blur()
  }

  return (
    <input
      ref={field}
      type="search"
      dir="auto"
      aria-label="Search"
      placeholder="Search tools, arguments, names, notes"
      maxLength={500}
      value={typed ?? search}
      onChange={({ target }) => setTyped(target.value)}
      onKeyDown={({ key }) => key === 'Enter' && finish()}
    />
  )
}
