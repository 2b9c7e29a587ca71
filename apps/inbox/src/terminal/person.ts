// Who is at the terminal. Whoever can open the store can read and change all of it, so the flags are taken on trust.
import { userInfo } from 'node:os'
import { ReinsError, type Viewer } from '@reins/core'

export interface PersonFlags {
  readonly by?: string
  readonly role?: string[]
}

export function systemUser(): string {
  try {
    return userInfo().username
  } catch {
    // A container may run under a user id that has no name.
    throw new ReinsError('invalid_input', 'This system user has no name. Say who answers with --by.')
  }
}

/** Nobody, and so every call, unless the flags ask for one person's view. */
export function viewerOf({ by, role: roles, mine }: PersonFlags & { readonly mine?: boolean }): Viewer | undefined {
  return by !== undefined || roles || mine ? { by: by ?? systemUser(), roles } : undefined
}
