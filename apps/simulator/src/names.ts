// People's names, as an approver rule reads them.
import type { Principal } from '@reins/core'

export function requesterOf(principal: Principal | undefined): string | undefined {
  const id = typeof principal === 'object' ? principal.id : principal
  return (typeof id === 'string' && id.trim()) || typeof id === 'number' ? String(id) : undefined
}

export const comparable = (name: string): string => name.trim().normalize().toLowerCase()

export const samePerson = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && b !== undefined && comparable(a) === comparable(b)
