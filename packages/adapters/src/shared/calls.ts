import type { Answer, Approval, Blocked, Json, Outcome, ResultCodec, ResultContent, Run } from '@reins/core'

/** An answer that comes through the host's own resume call. `by` defaults to the principal. */
export type HostAnswer = Omit<Answer, 'by'> & { readonly by?: string }

export const UNFINISHED = 'The invocation stopped before this call had a result. It may or may not have run.'
export const UNRECORDED = 'DENIED: no approval matches this call.'

/** Core's words for a resumed call that its ledger does not hold in that form. */
export const MISMATCH = 'DENIED: no approval matches this call, its arguments and its principal.'

/** How core begins the result of a call that waits in the background. */
export const AWAITING = 'AWAITING_APPROVAL: '

export const unknownTool = (name: string): string => `Unknown tool "${name}".`

/** The call has neither started nor ended. */
export const isWaiting = (approval: Approval | undefined): boolean =>
  approval?.status === 'pending' || approval?.status === 'answered'

/** For results that are already in the form that handlers see. */
export const NEUTRAL: ResultCodec<ResultContent> = { read: (result) => result, write: (content) => content }

export function errorContent(text: string): ResultContent {
  return { status: 'error', content: [{ type: 'text', text }] }
}

export function withNote({ status, content }: ResultContent, note: string | undefined): ResultContent {
  return { status, content: note ? [...content, { type: 'text', text: note }] : content }
}

interface NotDone {
  readonly kind: string
  readonly message?: string
  readonly approval?: Approval
}

export function waitsInBackground(outcome: NotDone | undefined): outcome is Blocked & { readonly approval: Approval } {
  return outcome?.kind === 'blocked' && outcome.approval !== undefined
}

/** The result of a call that has not run. One that waits in the background is no error, or the model might try again. */
export function unrunContent(outcome: NotDone & { readonly message: string }): ResultContent {
  const content = errorContent(outcome.message)
  return waitsInBackground(outcome) ? { ...content, status: 'success' } : content
}

/** What the model reads of an outcome. A call that waits has no result yet. */
export function contentOf(outcome: Outcome<ResultContent>): ResultContent | undefined {
  if (outcome.kind === 'paused') return undefined
  if (outcome.kind !== 'done') return unrunContent(outcome)
  return withNote(outcome.isError ? errorContent(outcome.result) : outcome.result, outcome.note)
}

/** Models repeat ids, and hosts keep results by id. `kept` leaves room for the suffix within the provider's limit. */
export function freeId(id: string, isTaken: (id: string) => boolean, kept = 56): string {
  let free = id
  for (let copy = 2; isTaken(free); copy++) free = `${id.slice(0, kept)}_${copy}`
  return free
}

/** The tool to give `execute` with a call that is invalid or cancelled. */
export function neverRuns(): never {
  throw new Error('The gate started a call that was invalid or cancelled.')
}

/** What the tool threw, unless handlers judge results: they saw its message, and a framework may show the model more. */
export function showableError(run: Run, outcome: { readonly error?: unknown }): unknown {
  return run.defines('afterToolCall') ? undefined : outcome.error
}

/** Every approval that a call waits for. A sub-agent may have raised several. */
export function waitingOn(outcome: Outcome | { readonly kind: 'ready' | 'failed' } | undefined): Approval[] {
  return outcome?.kind === 'paused' ? [outcome.approval, ...(outcome.others ?? [])] : []
}

/** An approval as Strands names its interrupts: a free-form one's name and reason, or else the handler and its prompt. */
export function nameAndReason({ prompt, questions, toolUse }: Approval): { name: string; reason: Json } {
  const { name, handler = toolUse.name, reason = prompt } = questions[0] ?? {}
  return { name: name ?? handler, reason }
}
