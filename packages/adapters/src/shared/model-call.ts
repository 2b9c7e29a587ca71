// The two model points around one request, for any host.
import type { Blocked, HostContext, Message, Run, StopData, Usage } from '@reins/core'
import { addUsage, NO_USAGE } from './usage.ts'

export interface RequestView extends HostContext {
  readonly systemPrompt?: string
}

/** How one request differs from what the host would have sent. None of it belongs in the history. */
export interface RequestEdits {
  readonly kind: 'proceed'
  /** Set only if a handler changed them. */
  readonly messages?: Message[]
  readonly systemPrompt: string | undefined
  /** Goes after the messages, from the user. */
  readonly feedback?: string
}

export interface ModelPort<Response> {
  /** Sends the request and reads the whole response, showing none of it to the caller. */
  ask(edits: RequestEdits): PromiseLike<Response>
  stopData(response: Response): StopData
  usage(response: Response): Usage | undefined
}

/** `usage` covers dropped responses too. `stopData` is set only if a handler changed the response. */
export type GuardedResponse<Response> = { readonly usage: Usage } & (
  | Blocked
  | { readonly kind: 'proceed'; readonly response: Response; readonly stopData?: StopData }
)

/** For a response that streams live, call this and later `run.afterModelCall`, which counts the tokens. */
export async function guardRequest(
  run: Run,
  request: RequestView,
  earlier: Iterable<string> = [],
): Promise<RequestEdits | Blocked> {
  const edits = await run.beforeModelCall(request)
  if (edits.kind === 'blocked') return edits
  const feedback = [...earlier, ...(edits.feedback === undefined ? [] : [edits.feedback])].join('\n') || undefined
  return { systemPrompt: request.systemPrompt, ...edits, feedback }
}

/** Asks the model until the handlers accept a response, or end the invocation. */
export async function guardModel<Response>(
  run: Run,
  request: RequestView,
  model: ModelPort<Response>,
): Promise<GuardedResponse<Response>> {
  const feedback = new Set<string>()
  let total = NO_USAGE
  for (;;) {
    const edits = await guardRequest(run, request, feedback)
    if (edits.kind === 'blocked') return { ...edits, usage: total }
    const response = await model.ask(edits)
    const usage = model.usage(response)
    total = addUsage(total, usage)
    const verdict = await run.afterModelCall({ ...request, stopData: () => model.stopData(response), usage })
    if (verdict.kind === 'blocked') return { ...verdict, usage: total }
    if (verdict.kind === 'proceed') return { ...verdict, response, usage: total }
    feedback.add(verdict.feedback)
  }
}
