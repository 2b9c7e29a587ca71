import type { Trust } from '../api/approval.ts'
import type { Principal } from '../api/values.ts'
import { fingerprint, shortDigest } from '../digest.ts'
import type { Records } from './records.ts'

interface TrustRecord extends Trust {
  readonly revoked?: boolean
}

interface Subject {
  readonly sessionId: string
  readonly principal?: Principal
  readonly handler: string
  readonly tool: string
}

const idOf = ({ sessionId, principal, handler, tool }: Subject): Promise<string> =>
  shortDigest([sessionId, principal ?? null, handler, tool])

const prefixOf = (sessionId?: string): string =>
  sessionId === undefined ? 'trust/' : `trust/${fingerprint(sessionId)}/`

const indexOf = (trust: TrustRecord): string[] => (trust.revoked ? [] : [prefixOf(trust.sessionId) + trust.id])

const holds = (trust: TrustRecord | undefined, now: number): trust is TrustRecord =>
  trust !== undefined && !trust.revoked && now < (trust.expiresAt ?? Number.POSITIVE_INFINITY)

export async function isTrusted(records: Records, subject: Subject, now: number): Promise<boolean> {
  return holds((await records.read<TrustRecord>(`trust/${await idOf(subject)}`))?.value, now)
}

export async function grantTrust(records: Records, trust: Omit<Trust, 'id'>): Promise<void> {
  const id = await idOf(trust)
  await records.update<TrustRecord>(`trust/${id}`, () => ({ id, ...trust }), indexOf)
}

export async function revokeTrust(records: Records, id: string, now: number): Promise<boolean> {
  if (!/^[0-9a-f]{32}$/.test(id)) return false
  let held = false
  const revoke = (trust?: TrustRecord): TrustRecord | undefined => {
    held = holds(trust, now)
    return trust && !trust.revoked ? { ...trust, revoked: true } : trust
  }
  await records.update(`trust/${id}`, revoke, indexOf)
  return held
}

export async function* listTrust(records: Records, sessionId: string | undefined, now: number): AsyncGenerator<Trust> {
  for await (const { value } of records.scan<TrustRecord>(prefixOf(sessionId))) {
    if (holds(value, now) && (sessionId === undefined || value.sessionId === sessionId)) yield value
  }
}
