import type { Answer, RecordedAnswer } from '../api/approval.ts'
import { ReinsError } from '../api/errors.ts'
import type { ToolInput } from '../api/values.ts'
import { digest } from '../digest.ts'
import { copyJson, isPlain } from '../json.ts'
import { ignore, sleep } from '../later.ts'
import { type CallRecord, indexOf, isAsking, parseApprovalId, sessionIndex, type Tombstone } from './call-record.ts'
import { contend, type Held, type Records } from './records.ts'
import * as step from './transitions.ts'

interface Ids {
  readonly sessionId: string
  readonly invocationId: string
}

/** Per tool, what the model read when these arguments were rejected. */
type Refusals = readonly (readonly [tool: string, message: string])[]

const refusalKey = (ids: Ids, digest: string): string =>
  `refused/${JSON.stringify([ids.sessionId, ids.invocationId])}/${digest}`

export function checkAuthor({ by, reason }: { by: string; reason?: string }): void {
  if (typeof by !== 'string' || !by.trim()) throw new ReinsError('invalid_input', '`by` must name who decided.')
  if (reason !== undefined && typeof reason !== 'string')
    throw new ReinsError('invalid_input', '`reason` must be text.')
}

/** Finds call records and moves them through their steps, one compare-and-swap each. */
export class Ledger {
  readonly records: Records
  readonly #now: () => number

  constructor(records: Records, now: () => number) {
    this.records = records
    this.#now = now
  }

  save<T extends CallRecord | Tombstone>(record: T, version: string | undefined): Promise<Held<T> | undefined> {
    return this.records.write(`call/${record.id}`, record, version, indexOf(record))
  }

  async load(callId: string): Promise<Held<CallRecord | Tombstone> | undefined> {
    const held = await this.records.read<CallRecord | Tombstone>(`call/${callId}`)
    return held && this.current(held)
  }

  /** An expiry is written when it is first seen, so that a process with a slower clock cannot undo it. */
  async current(held: Held<CallRecord | Tombstone>): Promise<Held<CallRecord | Tombstone> | undefined> {
    const record = held.value.pruned ? held.value : step.expireIfDue(held.value, this.#now())
    return record === held.value ? held : ((await this.save(record, held.version)) ?? this.load(record.id))
  }

  async find(approvalId: string): Promise<(Held<CallRecord> & { round: number }) | undefined> {
    const id = parseApprovalId(approvalId)
    const held = id && (await this.load(id.callId))
    if (!id || !held || held.value.pruned || id.round >= Math.max(held.value.rounds.length, 1)) return undefined
    return { value: held.value, version: held.version, round: id.round }
  }

  async #require(approvalId: string): Promise<Held<CallRecord> & { round: number }> {
    const found = await this.find(approvalId)
    if (!found)
      throw new ReinsError('not_found', `No approval has the id ${JSON.stringify(String(approvalId).slice(0, 80))}.`)
    return found
  }

  change(approvalId: string, change: (record: CallRecord, round: number) => CallRecord): Promise<CallRecord> {
    return contend(async () => {
      const { value, version, round } = await this.#require(approvalId)
      const next = change(value, round)
      return next === value ? value : (await this.save(next, version))?.value
    })
  }

  async decide(approvalId: string, answer: Answer): Promise<CallRecord> {
    if (answer?.response === undefined)
      throw new ReinsError('invalid_input', 'An answer needs a `response`, such as true or false.')
    checkAuthor(answer)
    // An edit under a misspelt key would otherwise approve the original arguments.
    const stray = Object.keys(answer).find((key) => !['response', 'by', 'reason', 'input', 'digest'].includes(key))
    if (stray)
      throw new ReinsError('invalid_input', `An answer has response, by, reason, input and digest, but no "${stray}".`)
    if (answer.input !== undefined && !isPlain(answer.input)) {
      throw new ReinsError('invalid_input', '`input` must be an object holding all the edited arguments.')
    }
    const input = answer.input && copyJson<ToolInput>(answer.input, 'Edited arguments')
    const given = copyJson<RecordedAnswer>(
      { response: answer.response, by: answer.by, reason: answer.reason },
      'An answer',
    )
    const digests = { shown: answer.digest, edit: input && (await digest(input)) }
    const record = await this.change(approvalId, (current, round) =>
      step.answer(current, round, { ...given, input, at: this.#now() }, digests),
    )
    // The answer stands even if this fails, and a resume writes the refusal again.
    await this.noteRefusal(record).catch(ignore)
    return record
  }

  async noteRefusal(record: CallRecord): Promise<void> {
    if (record.status !== 'rejected') return
    for (const digest of new Set([record.proposal, record.digest])) {
      await this.records.update<Refusals>(refusalKey(record, digest), (known = []) =>
        known.some(([tool]) => tool === record.name) ? known : [...known, [record.name, record.message ?? '']],
      )
    }
  }

  async refusal(ids: Ids, tool: string, digest: string): Promise<string | undefined> {
    const held = await this.records.read<Refusals>(refusalKey(ids, digest))
    return held?.value.find(([name]) => name === tool)?.[1]
  }

  /** Nothing will resume a sub-agent whose parent call has ended. */
  async cancelChildren({ waitingFor = [] }: CallRecord): Promise<void> {
    for (const id of waitingFor) {
      await this.change(id, (child) => step.cancel(child, 'its parent call has ended.', this.#now())).catch(ignore)
    }
  }

  /** Cancels what the session's other invocations left waiting. */
  async supersede({ sessionId, invocationId }: Ids): Promise<void> {
    for await (const { value } of this.records.scan<CallRecord>(sessionIndex(sessionId))) {
      if (value.sessionId !== sessionId || value.invocationId === invocationId) continue
      await this.change(value.id, (record) => step.cancel(record, 'the user sent a new message.', this.#now()))
    }
  }

  async wait(approvalId: string, signal: AbortSignal | undefined, pollMs: number): Promise<CallRecord> {
    for (let delayMs = 10; ; delayMs *= 2) {
      if (signal?.aborted)
        throw new ReinsError('cancelled', 'The wait for an answer was aborted.', { cause: signal.reason })
      const { value, round } = await this.#require(approvalId)
      if (!isAsking(value) || round < value.rounds.length - 1) return value
      const leftMs = (value.rounds[round]?.expiresAt ?? Number.POSITIVE_INFINITY) - this.#now()
      if (!signal?.aborted) await sleep(Math.max(1, Math.min(delayMs, pollMs, leftMs)), signal)
    }
  }
}
