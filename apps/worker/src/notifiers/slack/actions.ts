import { setTimeout as sleep } from 'node:timers/promises'
import { type Awaitable, type ErrorCode, type Gate, ReinsError } from '@reins/core'
import { z } from 'zod'
import { readOptions, TEXT } from '../options.ts'
import { postJson } from '../post-json.ts'
import { type Click, readClick, type SlackUser } from './click.ts'
import { signedForm } from './signed-request.ts'
import { inert, section } from './text.ts'

export interface SlackActionsOptions {
  readonly gate: Gate
  /** From the Slack app's Basic Information. */
  readonly signingSecret: string
  /** Who this is in your application, under the name that they have as a principal and in the inbox. Nothing refuses them. */
  readonly identify: (
    user: SlackUser,
  ) => Awaitable<{ readonly by: string; readonly roles?: readonly string[] } | null | undefined>
  /** Gets the work that may outlast the response, on a platform that would otherwise stop it. In Next.js, pass `after`. */
  readonly waitUntil?: (work: Promise<void>) => void
  /** Hears when `identify`, the store or a reply to the person fails. The default is `console.error`. */
  readonly onError?: (error: unknown) => void
}

const FUNCTION = z.custom((value) => typeof value === 'function', 'must be a function')
const OPTIONS = z.strictObject({
  gate: z.custom<Gate>((gate) => typeof (gate as Gate | undefined)?.decide === 'function', 'must come from createGate'),
  signingSecret: TEXT,
  identify: FUNCTION,
  waitUntil: FUNCTION.optional(),
  onError: FUNCTION.optional(),
})

/** Slack shows an error after three seconds, and the network needs some of them. */
const ACKNOWLEDGE_MS = 2000
const REPLY_TIMEOUT_MS = 5000

const UNKNOWN = 'Your answer was not counted: this application does not know your Slack account.'
const FAILED = 'Your answer may not have been recorded, because of a fault. Click again: it cannot count twice.'
const SLOW = 'Your answer has not been recorded yet. If no confirmation follows, click again: it cannot count twice.'
const RECORDED = 'Your answer has now been recorded.'
const CHANGED = 'The call has changed since that message was shown. Read it again once it has been updated.'
const REFUSALS: readonly ErrorCode[] = [
  'not_allowed',
  'digest_mismatch',
  'already_decided',
  'expired',
  'cancelled',
  'wrong_status',
  'not_found',
]

/**
 * A Fetch handler for the Slack app's interactivity URL. It records clicks on the messages that `slack` posts. Its gate
 * needs the agents' store and no handlers. Only the person who clicked is told of a refusal. A click that takes over
 * two seconds to record is acknowledged first.
 */
export function slackActions(options: SlackActionsOptions): (request: Request) => Promise<Response> {
  const { gate, signingSecret } = readOptions('slackActions', OPTIONS, options)
  const { identify, waitUntil, onError = (error) => console.error('slackActions:', error) } = options

  function report(error: unknown): void {
    // The person must be told even if `onError` fails.
    Promise.resolve(error)
      .then(onError)
      .catch(() => {})
  }

  /** Resolves to what the person must be told if the click did not count. */
  async function record({ user, approves, shown }: Click): Promise<string | undefined> {
    try {
      const person = await identify(user)
      if (!person) return UNKNOWN
      await gate.decide(shown.id, { response: approves, by: person.by, roles: person.roles, digest: shown.digest })
      return undefined
    } catch (error) {
      if (error instanceof ReinsError && REFUSALS.includes(error.code)) {
        return `Your answer was not counted. ${error.code === 'digest_mismatch' ? CHANGED : inert(error.message)}`
      }
      report(error)
      return FAILED
    }
  }

  async function tell({ responseUrl }: Click, words: string): Promise<void> {
    const shown = section(words)
    const reply = { response_type: 'ephemeral', replace_original: false, mrkdwn: false, text: shown.text.text }
    const send = () =>
      postJson(responseUrl, { body: JSON.stringify({ ...reply, blocks: [shown] }), timeoutMs: REPLY_TIMEOUT_MS })
    // Slack takes five replies to one click, and this is called at most twice.
    await send()
      .catch(() => sleep(500).then(send))
      .catch(report)
  }

  async function settle(click: Click, deadline: Promise<unknown>): Promise<void> {
    const recording = record(click)
    const isSlow = await Promise.race([recording.then(() => false), deadline.then(() => true)])
    // The acknowledgement looks like success, and this process may not live to say otherwise.
    if (isSlow) await tell(click, SLOW)
    const words = (await recording) ?? (isSlow ? RECORDED : undefined)
    if (words) await tell(click, words)
  }

  return async (request) => {
    const deadline = sleep(ACKNOWLEDGE_MS, undefined, { ref: false })
    const form = await signedForm(request, signingSecret)
    if (form instanceof Response) return form
    let click: Click | undefined
    try {
      click = readClick(form)
    } catch (error) {
      report(error)
      return new Response('The payload is not a click as Slack documents it.', { status: 400 })
    }
    if (click) {
      const work = settle(click, deadline)
      try {
        waitUntil?.(work)
      } catch (error) {
        report(error)
      }
      await Promise.race([work, deadline])
    }
    return new Response(null, { status: 200 })
  }
}
