// The two model points around one request: the Guide loop, and holding back a response until it has been judged.
import type { Blocked, HostContext, Message, Run, StopData, Usage } from '@reins/core'
import { addUsage, NO_USAGE } from '../shared/usage.ts'
import { withAnswersAsText, withAnswersFromText } from './structured-answer.ts'

export interface RequestView extends HostContext {
  messages(): readonly Message[]
  readonly systemPrompt?: string
  readonly hasAwaiting?: boolean
}

/** How one request differs from what the host would have sent. None of it belongs in the history. */
export interface RequestEdits {
  /** Set only if they were changed. */
  readonly messages?: Message[]
  readonly systemPrompt: string | undefined
  /** Goes after the messages, from the user. */
  readonly feedback?: string
}

export type Verdict = Awaited<ReturnType<Run['afterModelCall']>>

export interface ModelPort<Response, Chunk = never> {
  /**
   * Sends one request, and gives the whole response or yields its chunks first. A framework that reports a response
   * before this ends can have it judged earlier, with `judge`. Its chunks are then its own to withhold, and pass at once.
   */
  ask(
    edits: RequestEdits,
    judge: (response: Response) => Promise<Verdict>,
  ): PromiseLike<Response> | AsyncGenerator<Chunk, Response, undefined>
  stopData(response: Response): StopData
  /** Called once for each response, dropped ones too. */
  usage(response: Response): Usage | undefined
  /** Whether a call to this tool is no call at all, but the model's structured answer. */
  isAnswer?(tool: string): boolean
  /** The turn that a response's calls will have, where turns are named and not counted. */
  turn?(response: Response): string | undefined
  /** The host keeps one history under compare-and-swap, so no turn can be taken twice. */
  readonly isOnlyCopy?: boolean
}

/** `usage` covers dropped responses too. */
export type Accepted<Response, Chunk = never> = { readonly usage: Usage } & (
  | Blocked
  | {
      readonly kind: 'proceed'
      readonly response: Response
      /** Set only if a handler changed the response. */
      readonly stopData?: StopData
      /** The chunks that were not yielded. There are none of a changed response, since they would show it as it was. */
      readonly held: Chunk[]
    }
)

/** `corrected` takes the place of the host's messages. */
export async function* askModel<Response, Chunk>(
  run: Run,
  request: RequestView,
  port: ModelPort<Response, Chunk>,
  corrected: Message[] | undefined,
): AsyncGenerator<Chunk, Accepted<Response, Chunk>> {
  const view = corrected ? { ...request, messages: () => corrected } : request
  const isLive = !run.defines('afterModelCall')
  const guidance = new Set<string>()
  let usage = NO_USAGE
  for (;;) {
    const edits = await run.beforeModelCall(view)
    if (edits.kind === 'blocked') return { ...edits, usage }
    const feedback = [...guidance, ...(edits.feedback === undefined ? [] : [edits.feedback])].join('\n') || undefined

    let judging: Promise<Verdict> | undefined
    const judge = (response: Response): Promise<Verdict> => {
      if (judging) return judging
      const used = port.usage(response)
      usage = addUsage(usage, used)
      judging = judgeResponse(run, { ...view, usage: used }, port, response)
      return judging
    }
    const held: Chunk[] = []
    const asking = port.ask({ messages: corrected, systemPrompt: view.systemPrompt, ...edits, feedback }, judge)
    const response =
      Symbol.asyncIterator in asking ? yield* relay(asking, held, () => isLive || judging !== undefined) : await asking

    const verdict = await judge(response)
    if (verdict.kind === 'blocked') return { ...verdict, usage }
    if (verdict.kind === 'proceed') return { ...verdict, response, usage, held: verdict.stopData ? [] : held }
    guidance.add(verdict.feedback)
  }
}

/** Yields each chunk that `passes`, and puts the others in `held`. */
async function* relay<Chunk, Response>(
  chunks: AsyncGenerator<Chunk, Response, undefined>,
  held: Chunk[],
  passes: () => boolean,
): AsyncGenerator<Chunk, Response> {
  try {
    for (let step = await chunks.next(); ; step = await chunks.next()) {
      if (step.done) return step.value
      if (passes()) yield step.value
      else held.push(step.value)
    }
  } finally {
    // A reader that leaves must close the model's stream too.
    await chunks.return(undefined as never)
  }
}

async function judgeResponse<Response>(
  run: Run,
  view: RequestView & { readonly usage: Usage | undefined },
  port: ModelPort<Response, unknown>,
  response: Response,
): Promise<Verdict> {
  const { isAnswer } = port
  const given = () => port.stopData(response)
  const stopData = isAnswer ? () => withAnswersAsText(given(), isAnswer) : given
  const verdict = await run.afterModelCall({ ...view, stopData })
  if (verdict.kind !== 'proceed' || !verdict.stopData || !isAnswer) return verdict
  return withAnswersFromText(verdict.stopData, given(), isAnswer)
}
