// Single-key shortcuts. None of them answers a call, and text that misses its field must not add up to an answer either.
import { useEffectEvent, useLayoutEffect, useSyncExternalStore } from 'react'

const FIELDS = 'input:not([type=checkbox]), textarea'
const SHORTCUTS = 'jkxarne/'
const TYPING_PAUSE_MS = 1500

let focused: Element | undefined
let lastKey = ''
let typingUntil = 0

/** A field was taken away from under the person, who may still be typing into it. */
const lostField = (): boolean => focused?.matches(FIELDS) === true && !focused.isConnected

const isForControl = ({ target }: KeyboardEvent): boolean =>
  (target as Element).closest(`${FIELDS}, select, dialog`) !== null

function noticeTyping(event: KeyboardEvent): void {
  const { key, timeStamp, ctrlKey, metaKey, altKey } = event
  const afterFocusKey = lastKey === 'a'
  if (key === 'Escape') [focused, typingUntil] = [undefined, 0]
  if (key !== 'Shift') lastKey = isForControl(event) ? '' : key
  if (key.length > 1 || ctrlKey || metaKey || altKey || isForControl(event)) return
  // Only Enter may follow the `a` that puts the focus on Approve. A space would press it too.
  if (afterFocusKey && document.activeElement?.matches('.primary')) {
    event.preventDefault()
    document.querySelector<HTMLElement>('.call .body')?.focus({ preventScroll: true })
  }
  const isStray = !SHORTCUTS.includes(key) && (key !== ' ' || afterFocusKey)
  if (isStray || timeStamp < typingUntil) typingUntil = timeStamp + TYPING_PAUSE_MS
}

addEventListener('keydown', noticeTyping, { capture: true })
addEventListener('focusin', ({ target }) => {
  focused = target as Element
})
addEventListener('pointerdown', () => {
  // A click inside the field that has the focus causes no further `focusin`.
  if (lostField()) focused = undefined
  typingUntil = 0
})

export function useKeys(keys: Readonly<Record<string, (() => void) | undefined>>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, timeStamp, ctrlKey, metaKey, altKey } = event
    if (isForControl(event) || ctrlKey || metaKey || altKey || lostField() || timeStamp < typingUntil) return
    if (!keys[key]) return
    event.preventDefault()
    keys[key]()
  })
  // Before the paint, so that a key works as soon as what it acts on can be seen.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event)
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  }, [])
}

function onInput(onChange: () => void): () => void {
  const types = ['keyup', 'pointerup', 'focusin']
  for (const type of types) addEventListener(type, onChange)
  return () => {
    for (const type of types) removeEventListener(type, onChange)
  }
}

export const useKeysAreOff = (): boolean => useSyncExternalStore(onInput, lostField)
