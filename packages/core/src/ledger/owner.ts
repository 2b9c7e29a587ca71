// Each record that holds a session's content has an index entry under that session, by which `forget` finds it.
import { fingerprint } from '../digest.ts'

export const ownerIndex = (sessionId: string): string => `owned/${fingerprint(sessionId)}/`

/** The end depends on the session too, so that an entry shows whose it is even if two prefixes were to collide. */
export const ownerEntry = (sessionId: string, key: string): string =>
  ownerIndex(sessionId) + fingerprint(`${key}\n${sessionId}`)
