// What a button carries from the message to the click.
import type { Approval } from '@reins/core'

export const APPROVE = 'reins_approve'
export const REJECT = 'reins_reject'
export const OPEN = 'reins_open'

export const buttonValue = ({ id, digest }: Approval): string => `${id}:${digest}`

export function readButtonValue(value = ''): { id: string; digest: string } | undefined {
  const [, id, digest] = /^([\w-]+):([0-9a-f]{64})$/.exec(value) ?? []
  return id && digest ? { id, digest } : undefined
}
