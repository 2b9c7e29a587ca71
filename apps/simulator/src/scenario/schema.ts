import { z } from 'zod'
import { FAULTS } from '../model/script.ts'
import { time } from './time.ts'

// What a scenario's `check` can look for.
export const FINDING_KINDS = ['invariant', 'handler-error', 'mutation', 'hidden-state', 'order'] as const

/** A short form is rewritten to the long one first, so that an error names a key and not a failed union. */
function orString<Long extends z.ZodType>(expand: (text: string) => unknown, long: Long) {
  return z.preprocess((value: string | z.input<Long>) => (typeof value === 'string' ? expand(value) : value), long)
}

function oneOrMany<Item extends z.ZodType>(item: Item) {
  return z.preprocess(
    (value: z.input<Item> | readonly z.input<Item>[]) =>
      Array.isArray(value) || value === undefined ? value : [value],
    z.array(item),
  )
}

function exactlyOne(...keys: string[]) {
  return z.refine<object>(
    (value) => keys.filter((key) => key in value).length === 1,
    `give exactly one of ${keys.join(', ')}`,
  )
}

const text = z.string().regex(/\S/, 'must not be blank')
const input = z.record(z.string(), z.json())
const milliseconds = z.number().nonnegative()

const call = z
  .strictObject({
    name: text,
    input: input.optional(),
    id: text.optional(),
    rawInput: z.string().optional(),
    unknownTool: z.boolean().optional(),
  })
  .refine((value) => !(value.input && value.rawInput !== undefined), 'give input or rawInput, not both')

const turn = orString(
  (value) => ({ text: value }),
  z
    .strictObject({
      when: text.optional(),
      unless: text.optional(),
      times: z.int().min(1).max(1000).optional(),
      text: z.union([z.string(), z.array(z.string())], 'expected text or a list of chunks').optional(),
      reasoning: text.optional(),
      calls: oneOrMany(call).optional(),
      fault: z.enum(FAULTS).optional(),
    })
    .refine((value) => value.text !== undefined || value.calls || value.fault, 'a turn needs text, calls or a fault'),
)

const WORDS = ['approve', 'reject', 'silence', 'restart', 'worker']

/** Who gives an answer that has no `by`. */
export const DEFAULT_APPROVER = 'approver'

const answer = orString(
  (word) => (WORDS.includes(word.toLowerCase()) ? { [word.toLowerCase()]: true } : word),
  z
    .strictObject(
      {
        approve: z.literal(true).optional(),
        reject: z.union([z.literal(true), text], 'expected the reason as text').optional(),
        edit: input.optional(),
        respond: z.json().optional(),
        silence: z.literal(true).optional(),
        restart: z.literal(true).optional(),
        waitMs: milliseconds.optional(),
        worker: z.literal(true).optional(),
        by: text.optional(),
        roles: oneOrMany(text).optional(),
      },
      {
        error: ({ code }) =>
          code === 'invalid_type'
            ? `expected ${WORDS.join(', ')}, or a map with reject, edit, respond or waitMs`
            : undefined,
      },
    )
    .check(exactlyOne(...WORDS, 'edit', 'respond', 'waitMs')),
)

const result = z
  .strictObject({ returns: z.json().optional(), throws: text.optional() })
  .check(exactlyOne('returns', 'throws'))

const STATUSES = ['pending', 'answered', 'done', 'rejected', 'blocked', 'expired', 'cancelled'] as const
const EVENTS = ['asked', 'voted', 'answered', 'escalated', 'ended', 'stuck'] as const

const approval = orString(
  (status) => ({ status }),
  z.strictObject({ status: z.enum(STATUSES), votes: oneOrMany(text).optional() }),
)

const expectation = z.strictObject({
  ran: oneOrMany(orString((name) => ({ name }), z.strictObject({ name: text, input: input.optional() }))).optional(),
  asked: oneOrMany(text).optional(),
  refused: oneOrMany(text).optional(),
  approvals: oneOrMany(approval).optional(),
  events: oneOrMany(z.enum(EVENTS)).optional(),
  told: oneOrMany(text).optional(),
  neverTold: oneOrMany(text).optional(),
  reply: text.optional(),
  ends: z.enum(['finished', 'blocked', 'paused', 'failed']).optional(),
})

const results = z.record(z.string(), oneOrMany(result))
const verdict = z.union([z.string(), input], 'expected the reply as text or a map')

const exchange = z.strictObject({
  session: text.optional(),
  principal: z.union([text, input], 'expected an id or a map').optional(),
  down: oneOrMany(text).optional(),
  prompt: text,
  model: oneOrMany(turn),
  judge: oneOrMany(verdict).default([]),
  judgeOtherwise: verdict.optional(),
  answers: oneOrMany(answer).default([]),
  expect: expectation.default({}),
})

export const scenarioSchema = z.strictObject({
  $schema: z.string().optional(),
  name: text.optional(),
  check: oneOrMany(z.enum(FINDING_KINDS)).optional(),
  system: text.optional(),
  streaming: z.boolean().optional(),
  now: time.optional(),
  results: results.default({}),
  ...exchange.shape,
  followUps: z
    .array(
      exchange.extend({
        restart: z.boolean().optional(),
        waitMs: milliseconds.optional(),
        together: z.boolean().optional(),
        results: results.optional(),
      }),
    )
    .default([]),
})

/** A scenario as it is written. */
export type ScenarioInput = z.input<typeof scenarioSchema>
export type Scenario = z.output<typeof scenarioSchema>
/** One user message and all that follows from it. */
export type Exchange = Scenario['followUps'][number]
export type AnswerStep = Exchange['answers'][number]
export type Path = readonly PropertyKey[]

export function exchangesOf(scenario: Scenario): { exchange: Exchange; path: Path }[] {
  return [
    { exchange: scenario, path: [] },
    ...scenario.followUps.map((followUp, i) => ({ exchange: followUp, path: ['followUps', i] })),
  ]
}

export function sessionOf(scenario: Scenario, exchange: Exchange): string {
  return exchange.session ?? scenario.session ?? 'scenario'
}
