import { type ComponentProps, type ReactNode, useEffect, useState } from 'react'

const ARMING_MS = 450

/** Ignores presses for a moment after it appears, so that a second click or a held key cannot land on it unseen. */
export function Decision({ blocked, onClick, ...rest }: ComponentProps<'button'> & { blocked?: boolean }): ReactNode {
  const [armed, setArmed] = useState(false)
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS)
    return () => clearTimeout(timer)
  }, [])
  const ready = armed && !blocked
  return (
    <button
      {...rest}
      type="button"
      aria-disabled={!ready}
      onKeyDown={(event) => event.repeat && event.key !== 'Tab' && event.preventDefault()}
      onClick={(event) => ready && event.detail < 2 && onClick?.(event)}
    />
  )
}

/** As a `ref`, gives the focus to an element when it appears. */
export const takeFocus = (element: HTMLElement | null): void => element?.focus({ preventScroll: true })
