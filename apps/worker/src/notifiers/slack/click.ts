// Reads a click out of what Slack sent.
import { z } from 'zod'
import { HTTP_URL } from '../options.ts'
import { APPROVE, REJECT, readButtonValue } from './buttons.ts'

export interface SlackUser {
  /** Such as `U0123456789`. */
  readonly id: string
  /** The person's own workspace, which in a shared channel may be another company's. */
  readonly teamId: string
  /** People can change theirs, so do not identify anyone by it. */
  readonly username?: string
}

export interface Click {
  readonly user: SlackUser
  readonly approves: boolean
  /** The question and arguments that the message showed. */
  readonly shown: { readonly id: string; readonly digest: string }
  readonly responseUrl: URL
}

const ACTION = z.object({ action_id: z.enum([APPROVE, REJECT]), value: z.string().optional() })
const OURS = z.looseObject({ type: z.literal('block_actions'), actions: z.tuple([ACTION]) })
const SENDER = z.object({
  user: z.object({ id: z.string().min(1), team_id: z.string().optional(), username: z.string().optional() }),
  team: z.object({ id: z.string() }).nullish(),
  response_url: HTTP_URL,
})

/** Gives nothing for any other interaction, such as a click on the link. Throws if the form is not as Slack documents. */
export function readClick(form: URLSearchParams): Click | undefined {
  const { data: payload } = OURS.safeParse(JSON.parse(form.get('payload') ?? 'null'))
  if (!payload) return undefined
  const [{ action_id, value }] = payload.actions
  const { user, team, response_url } = SENDER.parse(payload)
  const shown = readButtonValue(value)
  const teamId = user.team_id ?? team?.id
  if (!shown || !teamId) throw new Error('The click names no approval or no workspace.')
  return {
    user: { id: user.id, teamId, username: user.username },
    approves: action_id === APPROVE,
    shown,
    responseUrl: new URL(response_url),
  }
}
