import { type ReactNode, useRef } from 'react'
import { useKeys } from './controls.tsx'

export function Search({ onSearch }: { onSearch(words: string): void }): ReactNode {
  const field = useRef<HTMLInputElement>(null)
  const timer = useRef<number>(undefined)
  useKeys({ '/': () => field.current?.focus() })
  return (
    <input
      ref={field}
      type="search"
      aria-label="Search"
      placeholder="Search tools, arguments, names"
      maxLength={500}
      onKeyDown={({ key }) => key === 'Enter' && field.current?.blur()}
      onChange={({ target }) => {
        clearTimeout(timer.current)
        timer.current = setTimeout(() => onSearch(target.value.trim()), 200)
      }}
    />
  )
}
