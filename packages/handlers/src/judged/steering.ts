import { type BaseEvent, type ContentBlock, confirm, guide, type Handler, type OnError, proceed } from '@reins/core'
import { consultOnce, DEFAULT_TIMEOUT_MS, oneLine, toJson, within } from '../consult.ts'
import { checkOptions, oneOf, refuse, required, someOf, TEXT, TIMEOUT } from '../options.ts'
import { warn } from '../warning.ts'
import { askJudge } from './verdict.ts'

const PLACES = ['calls', 'answers'] as const

export interface SteeringOptions {
  /** How the agent should behave, in plain language. */
  readonly guidance: string
  /** What the judge looks at. The default is both. Judging answers buffers them. */
  readonly at?: readonly (typeof PLACES)[number][]
  /** After this long the judge has failed. The default is 30,000. */
  readonly timeoutMs?: number
  /** What a judge's failure on an answer means. The default is `'deny'`. On a call, a person is asked. */
  readonly onError?: OnError
  readonly name?: string
}

interface Verdict {
  readonly decision: 'proceed' | 'guide' | 'confirm'
  readonly reason: string
}

interface LedgerEntry {
  readonly tool: string
  readonly arguments: string
  readonly status: string
}

// Bounds on what the judge reads of the past, which keep a call's cost flat as the session grows.
const LEDGER_CALLS = 30
const RECENT_MESSAGES = 8
const ITEM_CHARS = 1000

const clip = (text: string): string => (text.length > ITEM_CHARS ? `${text.slice(0, ITEM_CHARS)} [cut]` : text)
const textOf = (content: readonly ContentBlock[]): string =>
  content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n')

/** Results come from the history and not from the ledger, since only there have all handlers redacted them. */
function past({ state, messages }: BaseEvent): object {
  const recentMessages = messages.slice(-RECENT_MESSAGES).map(({ role, content }) => ({
    role,
    text: clip(textOf(content)) || undefined,
    toolResults: content
      .flatMap((block) => (block.type === 'toolResult' ? [block.content.filter(({ type }) => type !== 'opaque')] : []))
      .map((result) => clip(toJson(result))),
  }))
  return { callsSoFar: state.session.get('calls') ?? [], recentMessages }
}

/**
 * A judge holds each tool call and final answer against `guidance`, knowing the calls that this session has made. It
 * reads the last 30 calls that ran and the last 8 messages, each cut to 1,000 characters, and may proceed, guide or,
 * about a call, confirm. Each call that runs costs one store write.
 */
export function steering(options: SteeringOptions): Handler {
  checkOptions('steering', options, {
    guidance: required(TEXT),
    at: someOf(PLACES),
    timeoutMs: TIMEOUT,
    onError: oneOf('throw', 'deny', 'proceed'),
    name: TEXT,
  })
  const { guidance, at = PLACES, timeoutMs = DEFAULT_TIMEOUT_MS, onError = 'deny', name = 'steering' } = options
  if (at.length === 0) refuse('steering', 'at is empty, so nothing would be judged')

  async function judge(event: BaseEvent, subject: object, decisions: readonly Verdict['decision'][]): Promise<Verdict> {
    const task = [
      "You keep an AI agent to its operator's guidance. The guidance is:",
      guidance,
      `Judge the proposal in the evidence. Answer {"reason": "...", "decision": one of ${JSON.stringify(decisions)}}. ` +
        'Say "proceed" if it fits the guidance. Say "guide" if the agent should do otherwise, and tell it how in the reason.' +
        (decisions.includes('confirm') ? ' Say "confirm" if a person must decide, and tell them why.' : ''),
    ].join('\n\n')
    const verdict = await askJudge(event, task, { ...past(event), proposal: subject })
    const decision = decisions.find((known) => known === verdict.decision)
    const reason = oneLine(verdict.reason) ?? ''
    if (decision === 'proceed' || (decision && reason)) return { decision, reason }
    throw new Error(`The verdict needs a reason, and a decision from ${decisions.join(', ')}.`)
  }

  const beforeToolCall: Handler['beforeToolCall'] = async (event) => {
    const { name: tool, input } = event.toolUse
    const { decision, reason } = await consultOnce<Verdict>(event, {
      source: 'steering judge',
      timeoutMs,
      failed: { decision: 'confirm', reason: 'the steering judge failed' },
      ask: () => judge(event, { tool, arguments: input }, ['proceed', 'guide', 'confirm']),
    })
    if (decision === 'confirm') return confirm(`Approve ${JSON.stringify(tool)} (${reason})?`)
    return decision === 'guide' ? guide(reason) : proceed({ reason })
  }

  const afterModelCall: Handler['afterModelCall'] = async (event) => {
    const { content } = event.stopData.message
    if (content.some(({ type }) => type === 'toolUse')) return proceed()
    try {
      const { decision, reason } = await within(
        timeoutMs,
        judge(event, { answer: textOf(content) }, ['proceed', 'guide']),
      )
      return decision === 'guide' ? guide(reason) : proceed()
    } catch (cause) {
      if (onError !== 'proceed') throw cause
      if (!event.signal.aborted)
        warn('REINS_CLASSIFIER_FAILED', 'The steering judge failed, so an answer passed unjudged.', { cause })
      return proceed({ reason: 'the steering judge failed' })
    }
  }

  return {
    name,
    // The gate's own time-out is an error too, and must not let a call run.
    onError: onError === 'proceed' ? 'deny' : onError,
    ...(at.includes('calls') && { beforeToolCall }),
    ...(at.includes('answers') && { afterModelCall }),
    afterToolCall({ state, toolUse, result }) {
      const entry = { tool: toolUse.name, arguments: clip(toJson(toolUse.input)), status: result.status }
      state.session.set('calls', [...(state.session.get<LedgerEntry[]>('calls') ?? []), entry].slice(-LEDGER_CALLS))
      return proceed()
    },
  }
}
