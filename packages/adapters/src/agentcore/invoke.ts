// One request against one session's agent, apart from HTTP.
import { isDeepStrictEqual } from 'node:util'
import { type Approval, type Awaitable, type Gate, type Principal, ReinsError, type ToolInput } from '@reins/core'
import { badOptions } from '../shared/options.ts'
import { samePrincipal } from '../shared/same.ts'
import type { InterruptAnswer, Payload } from './payload.ts'

/** What `BedrockAgent` and Strands' `Agent` have in common. */
interface ServedAgent {
  readonly sessionId: string
  initialize?(): Promise<void>
  invoke(
    input: string | never[],
    options: { invocationState: Record<string, unknown> },
  ): Promise<{
    readonly stopReason: string
    readonly interrupts?: readonly { readonly id: string }[]
    /** Strands has the next two in its place. */
    readonly text?: string
    readonly lastMessage?: { readonly content: readonly object[] }
    readonly structuredOutput?: unknown
    readonly error?: unknown
  }>
}

type Result = Awaited<ReturnType<ServedAgent['invoke']>>

export interface AgentCoreHandlerOptions {
  /**
   * The gate that the agents use. A function builds it for each request, for a store that holds one session. A gate
   * that is built for each request needs a store, or it forgets its questions. Let Memory stores share one `client`,
   * and keep their session ids to 100 characters.
   */
  readonly gate: Gate | ((session: Session) => Awaitable<Gate>)
  /** Builds the agent for one request. Give it this session id and this gate. */
  agent(session: Session, gate: Gate): Awaitable<ServedAgent>
  /** Whom the request acts for, and who is recorded as answering. A throw refuses the request. */
  principal?(request: { readonly sessionId: string; readonly headers: Headers }): Awaitable<Principal | undefined>
  /** Gets each refusal, or the failure behind it if that is kept from the client. The default is `console.error`. */
  onError?(error: unknown): void
  /** Sends refusals as replies with status 200. The runtime turns any other status into a 424 without our body. */
  readonly errorsInBody?: boolean
}

export type AgentCoreReply =
  | {
      readonly status: 'done'
      readonly message: string
      readonly blocked?: true
      /**
       * Set if the agent stopped short, as with `maxTokens` or `contentFiltered`. After `maxTokens`, a Strands agent's
       * `message` is empty.
       */
      readonly stop_reason?: string
    }
  | {
      readonly status: 'pending_approval'
      readonly interrupts: readonly {
        readonly interrupt_id: string
        readonly prompt: string
        readonly tool: string
        /** The arguments that will run. */
        readonly input: ToolInput
        readonly digest: string
        readonly expires_at?: number
        /** Under an approver rule: whom the call waits for. */
        readonly waits_for?: string
      }[]
    }

interface Session {
  readonly sessionId: string
  readonly principal: Principal | undefined
}

export async function invoke(
  options: AgentCoreHandlerOptions,
  session: Session,
  payload: Payload,
): Promise<AgentCoreReply> {
  const gate = typeof options.gate === 'function' ? await options.gate(session) : options.gate
  if (typeof gate?.open !== 'function') throw badOptions('gate', 'must give a gate from createGate().')
  const agent = await options.agent(session, gate)
  // Strands restores its session here, and with it the approvals of a gate that has no store.
  await agent.initialize?.()
  if (agent.sessionId !== session.sessionId) {
    const advice = 'Pass it to BedrockAgent, or to the SessionManager of a Strands agent.'
    throw new ReinsError('invalid_config', `agent() built an agent without the request's sessionId. ${advice}`)
  }
  if ('responses' in payload) await record(gate, session, payload.responses)
  // No signal: a client that hangs up must not cancel what a person has approved.
  const result = await agent
    .invoke('message' in payload ? payload.message : [], { invocationState: { principal: session.principal } })
    .catch(asCutShort)
  const { stopReason, interrupts = [], text: message = strandsText(result) } = result
  if (stopReason === 'interrupt') {
    return { status: 'pending_approval', interrupts: await Promise.all(interrupts.map(({ id }) => describe(gate, id))) }
  }
  if (stopReason === 'error') throw new Error(message, { cause: result.error })
  if (stopReason === 'inDoubt' || stopReason === 'conflict') {
    throw new ReinsError(
      'conflict',
      'This session is going on elsewhere, or a call is in doubt. Send "responses": [] later.',
    )
  }
  if (stopReason === 'blocked' || stopReason === 'guardrailIntervened')
    return { status: 'done', message, blocked: true }
  // In Strands a structured answer ends on the call that carries it.
  const normal = stopReason === 'endTurn' || stopReason === 'stopSequence' || result.structuredOutput !== undefined
  return { status: 'done', message, ...(!normal && { stop_reason: stopReason }) }
}

/** Strands throws at the token limit. The error's partial message has passed no handler, so it is left out. */
function asCutShort(error: unknown): Result {
  if (error instanceof Error && error.name === 'MaxTokensError') return { stopReason: 'maxTokens', text: '' }
  throw error
}

/** Strands' own `toString` adds the model's reasoning, which handlers do not redact. */
function strandsText({ lastMessage, structuredOutput }: Result): string {
  if (structuredOutput !== undefined) return JSON.stringify(structuredOutput)
  type Block = { readonly type?: string; readonly text?: string; readonly content?: Block[] }
  return ((lastMessage?.content ?? []) as Block[])
    .flatMap((block) => (block.type === 'citationsBlock' ? block.content : block.type === 'textBlock' && block) || [])
    .flatMap(({ text }) => text ?? [])
    .join('\n')
}

async function describe(gate: Gate, id: string) {
  const approval = await gate.get(id)
  if (!approval) {
    const advice = 'Give the handler and the agent one gate, and raise interrupts through it.'
    throw new ReinsError('invalid_config', `The agent paused for "${id}", which the gate does not know. ${advice}`)
  }
  const { prompt, toolUse, digest, expiresAt, waitsFor } = approval
  const shown = { interrupt_id: id, prompt, tool: toolUse.name, input: toolUse.input, digest }
  return { ...shown, expires_at: expiresAt, ...(waitsFor && { waits_for: waitsFor }) }
}

/** One id from elsewhere refuses all the answers, and reads the same as one that does not exist. */
async function record(
  gate: Gate,
  { sessionId, principal }: Session,
  answers: readonly InterruptAnswer[],
): Promise<void> {
  const found: (readonly [InterruptAnswer, Approval])[] = []
  for (const answer of answers) {
    const approval = await gate.get(answer.interrupt_id)
    if (approval?.sessionId !== sessionId || !samePrincipal(approval.principal, principal)) {
      throw new ReinsError(
        'not_found',
        `${JSON.stringify(answer.interrupt_id.slice(0, 80))} is no interrupt of this session.`,
      )
    }
    found.push([answer, approval])
  }
  for (const [{ interrupt_id: id, ...answer }, { invocationId }] of found) {
    const run = await gate.open({ sessionId, invocationId, principal })
    if (await run.answer(id, answer)) continue
    const ended = await gate.get(id)
    if (ended?.status === 'rejected' && isDeepStrictEqual(ended.answer?.response, answer.response)) continue
    const advice = 'Send "responses": [] to let the agent go on, or a new message.'
    throw new ReinsError('wrong_status', `Interrupt ${id} can no longer be answered: it is ${ended?.status}. ${advice}`)
  }
}
