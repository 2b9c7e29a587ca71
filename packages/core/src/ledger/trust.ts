import type { Trust } from '../api/approval.ts'
import type { Principal } from '../api/values.ts'
import { fingerprint, shortDigest } from '../digest.ts'
import type { CallRecord, Round } from './call-record.ts'
import type { Records } from './records.ts'
import { update } from './update.ts'

/** Revoking erases all but the count, by which an answer from before is told from one given afterwards. */
type TrustRecord = (Trust & { readonly revoked?: undefined; readonly revocations?: number }) | Revoked

interface Revoked {
  readonly id: string
  readonly revoked: true
  readonly revocations?: number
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

const index = (trust: TrustRecord): string[] => (trust.revoked ? [] : [prefixOf(trust.sessionId) + trust.id])

const holds = (trust: TrustRecord | undefined, now: number): boolean =>
  trust !== undefined && !trust.revoked && now < (trust.expiresAt ?? Number.POSITIVE_INFINITY)

const revocationsOf = (trust: TrustRecord | undefined): number => trust?.revocations ?? (trust?.revoked ? 1 : 0)

async function read(records: Records, subject: Subject): Promise<TrustRecord | undefined> {
  return (await records.read<TrustRecord>(`trust/${await idOf(subject)}`))?.value
}

export async function isTrusted(records: Records, subject: Subject, now: number): Promise<boolean> {
  return holds(await read(records, subject), now)
}

/** What to store with an answer to the last round, so that a later revocation outlasts it. */
export async function countRevocations(records: Records, record: CallRecord): Promise<Round['revocations']> {
  const { sessionId, principal, name: tool, rounds } = record
  const count = async ({ handler }: { handler: string }) =>
    [handler, revocationsOf(await read(records, { sessionId, principal, handler, tool }))] as const
  return Promise.all((rounds.at(-1)?.questions ?? []).filter(({ trust }) => trust).map(count))
}

/** Stores the trust that the call's answers gave, unless it has been revoked since they were given. */
export async function grantTrust(records: Records, record: CallRecord, grantedAt: number): Promise<void> {
  const { sessionId, principal, name: tool } = record
  for (const { grants = [], answer, revocations: seen } of record.rounds) {
    for (const { handler, ttlMs } of grants) {
      const id = await idOf({ sessionId, principal, handler, tool })
      const revocations = new Map(seen).get(handler) ?? 0
      const expiresAt = Number.isFinite(ttlMs) ? grantedAt + Number(ttlMs) : undefined
      const trust = { id, sessionId, principal, handler, tool, by: answer?.by ?? '', grantedAt, expiresAt, revocations }
      const change = (current?: TrustRecord) => (revocationsOf(current) > revocations ? current : trust)
      await update<TrustRecord>(records, `trust/${id}`, { change, index })
    }
  }
}

export async function revokeTrust(records: Records, id: string, now: number): Promise<boolean> {
  if (!/^[0-9a-f]{32}$/.test(id)) return false
  let held = false
  const change = (trust?: TrustRecord): Revoked | undefined => {
    held = holds(trust, now)
    return trust && { id, revoked: true, revocations: revocationsOf(trust) + 1 }
  }
  await update<TrustRecord>(records, `trust/${id}`, { change, index })
  return held
}

/** With no `now`, trust that has expired is listed too. */
export async function* listTrust(records: Records, sessionId?: string, now = -Infinity): AsyncGenerator<Trust> {
  for await (const { value } of records.scan<TrustRecord>(prefixOf(sessionId))) {
    if (value.revoked || !holds(value, now) || (sessionId !== undefined && value.sessionId !== sessionId)) continue
    const { revocations, ...trust } = value
    yield trust
  }
}
