// Single-key shortcuts. None of them answers a call, and text that misses its field must not add up to an answer either.
import { useLayoutEffect, useSyncExternalStore } from 'react'

type Keys = Readonly<Record<string, (() => void) | undefined>>

const FIELDS = 'input:not([type=checkbox]), textarea, select'
const OPEN_A_FIELD = 'rne'
const SHORTCUTS = `jkxa/${OPEN_A_FIELD}`
const TYPING_PAUSE_MS = 1500

const offered = new Set<Keys>()
let focused: Element | undefined
let fieldDidNotOpen = false
let lastKey = ''
let typingUntil = 0

/** The person may be typing into a field that is not there: it has gone from under them, or a key failed to open it. */
const lacksField = (): boolean => fieldDidNotOpen || (focused?.matches(FIELDS) === true && !focused.isConnected)

function turnKeysOn(): void {
  // A click inside the field that has the focus causes no further `focusin`, so that field is kept in mind.
  if (!focused?.isConnected) focused = undefined
  fieldDidNotOpen = false
  typingUntil = 0
}

function onKey(event: KeyboardEvent): void {
  const { key, timeStamp, ctrlKey, metaKey, altKey } = event
  const isForControl = (event.target as Element).closest(`${FIELDS}, dialog`) !== null
  const followsA = lastKey === 'a'
  if (key === 'Escape') turnKeysOn()
  if (key !== 'Shift') lastKey = isForControl ? '' : key
  if (key.length > 1 || ctrlKey || metaKey || altKey || isForControl) return

  // Only Enter may follow the `a` that puts the focus on Approve. A space would press it too.
  if (followsA && document.activeElement?.matches('.primary')) {
    event.preventDefault()
    document.querySelector<HTMLElement>('.call .body')?.focus({ preventScroll: true })
  }
  const isStray = !SHORTCUTS.includes(key) && (key !== ' ' || followsA)
  if (isStray || timeStamp < typingUntil) typingUntil = timeStamp + TYPING_PAUSE_MS
  if (lacksField() || timeStamp < typingUntil) return

  const act = [...offered].find((keys) => keys[key])?.[key]
  if (act) event.preventDefault()
  else fieldDidNotOpen = OPEN_A_FIELD.includes(key)
  act?.()
}

addEventListener('keydown', onKey, { capture: true })
addEventListener('pointerdown', turnKeysOn)
addEventListener('focusin', ({ target }) => {
  focused = target as Element
})

export function useKeys(keys: Keys): void {
  // Before the paint, so that a key acts on what can be seen.
  useLayoutEffect(() => {
    offered.add(keys)
    return () => void offered.delete(keys)
  })
}

function onInput(onChange: () => void): () => void {
  const types = ['keyup', 'pointerup', 'focusin']
  for (const type of types) addEventListener(type, onChange)
  return () => {
    for (const type of types) removeEventListener(type, onChange)
  }
}

export const useKeysAreOff = (): boolean => useSyncExternalStore(onInput, lacksField)
