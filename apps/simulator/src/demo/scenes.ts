import { confirm, deny, guide, type Handler, type OnError, proceed } from '@reins/core'
import type { Config } from '../config.ts'
import type { ScenarioInput } from '../scenario/schema.ts'

export interface Scene {
  /** Cedar text, shown before the scene. */
  readonly policy?: string
  readonly config: Config
  readonly scenario: ScenarioInput
}

type Email = { to: string; body: string }

const noDeletes: Handler = {
  name: 'no-deletes',
  beforeToolCall: ({ toolUse }) => (toolUse.name.startsWith('delete_') ? deny('Deleting is not allowed.') : proceed()),
}

const signature: Handler<Email> = {
  name: 'signature',
  beforeToolCall: ({ toolUse }) => (toolUse.input.body.endsWith('- Support') ? proceed() : guide('Sign it.')),
}

const calm: Handler<Email> = {
  name: 'calm',
  beforeToolCall: ({ toolUse }) => (toolUse.input.body.includes('!') ? guide('Do not shout.') : proceed()),
}

const askAlways: Handler = { name: 'ask-first', beforeToolCall: ({ toolUse }) => confirm(`Run ${toolUse.name}?`) }

/** A check on one tool, whose service is down. */
const outage = (name: string, tool: string, onError: OnError): Handler => ({
  name,
  onError,
  beforeToolCall({ toolUse }) {
    if (toolUse.name === tool) throw new Error('service unavailable')
    return proceed()
  },
})

const email = (body: string) => ({ name: 'send_email', input: { to: 'kim@example.com', body } })
const refund = (amount: number) => ({ name: 'refund', input: { amount } })

export const SCENES: readonly Scene[] = [
  {
    config: { handlers: [signature] },
    scenario: {
      name: 'Guide sends an unsigned email back, and the model fixes it',
      prompt: 'Tell Kim that the order has shipped.',
      model: [{ calls: email('It has shipped.') }, { when: 'Sign it.', calls: email('It has shipped. - Support') }],
      expect: { ran: email('It has shipped. - Support') },
    },
  },
  {
    config: { handlers: [signature], maxGuides: 1 },
    scenario: {
      name: 'A Guide that is ignored turns into a Deny (maxGuides: 1)',
      prompt: 'Tell Kim that the order has shipped.',
      model: { times: 2, calls: email('It has shipped.') },
      expect: { ran: [], told: ['GUIDANCE', 'DENIED'] },
    },
  },
  {
    config: { handlers: [noDeletes, askAlways] },
    scenario: {
      name: 'The first Deny short-circuits, so nobody is asked',
      prompt: 'Clear out the old orders.',
      model: { calls: { name: 'delete_orders', input: { before: '2020' } } },
      expect: { ran: [], asked: [] },
    },
  },
  {
    config: { handlers: [signature, calm] },
    scenario: {
      name: 'Two Guides reach the model as one message',
      prompt: 'Remind Kim about the invoice.',
      model: { calls: email('PAY NOW!') },
      expect: { ran: [], told: 'GUIDANCE: [signature] Sign it.\n[calm] Do not shout.' },
    },
  },
  {
    config: {
      handlers: [
        outage('metrics', 'get_order', 'proceed'),
        outage('fraud', 'refund', 'deny'),
        outage('audit', 'close_ticket', 'throw'),
      ],
    },
    scenario: {
      name: "When a handler fails, its onError decides: 'proceed', 'deny' or 'throw'",
      prompt: 'Refund order 7 and close the ticket.',
      model: [
        { calls: { name: 'get_order', input: { id: 7 } } },
        { calls: refund(20) },
        { calls: { name: 'close_ticket', input: { id: 7 } } },
      ],
      expect: { ran: 'get_order', told: 'DENIED', neverTold: 'service unavailable', ends: 'failed' },
    },
  },
]
