// Run by the build. Writes the JSON Schema of a scenario, for editors.
import { writeFileSync } from 'node:fs'
import { z } from 'zod'
import { scenarioSchema } from '../scenario/schema.ts'

type JsonSchema = z.core.JSONSchema.BaseSchema

const HELP: Readonly<Record<string, string>> = {
  prompt: "The user's message.",
  model: "The model's turns, in order. A string is a turn that only speaks.",
  judge: "A judge's replies, in order.",
  answers: 'What people do about the questions, in the order they are asked.',
  expect: 'What must happen between this prompt and the next.',
  followUps: 'Later messages.',
  principal: 'Whom the agent acts for.',
  results: 'By tool name, what the tool returns or throws. A list serves successive runs.',
  session: 'The conversation that this message belongs to. A new name starts another on the same store.',
  together: 'Send this message at the same time as the one before it, in another session.',
  down: 'Handlers that throw during this exchange.',
  judgeOtherwise: "The judge's reply once those under judge are used up.",
  check: 'Kinds of finding that this scenario must not show.',
  now: "Fixes the gate's clock: a date, a time and a zone, such as 2026-01-31 09:00Z.",
  calls: 'Tool calls, made in parallel.',
  when: 'Play this turn only if the model was just told this text.',
  unless: 'Skip this turn if the model was just told this text.',
  times: 'Play this turn up to this many times in a row.',
  rawInput: 'Argument text to send as it is, even broken JSON.',
  unknownTool: 'The model invents this tool.',
  edit: 'Approve, with these top-level arguments replaced.',
  respond: 'Any answer, for a custom evaluate or a free-form interrupt.',
  restart: 'Load the config again and build a new gate and agent.',
  waitMs: "Move the gate's clock on.",
  worker: "Deliver the session's events, and run its approved background calls.",
  by: 'Who answers.',
  roles: 'The roles that they hold.',
  refused: "Exactly these people's answers were refused, in this order.",
  approvals: 'How each call of the session that was asked about stands at the end, in the order of asking.',
  votes: 'Exactly these people have said yes to it, in this order.',
  events: 'The worker delivered exactly these, call by call.',
  ran: 'Exactly these tools started, in this order.',
  asked: 'Exactly these questions were asked, in this order.',
  told: 'The model read these, in this order.',
  neverTold: 'None of these reached the model.',
  reply: "The user's reply, or the reason the invocation stopped, holds this.",
}

/** Zod describes only the long form behind a `preprocess`, so ask the schema which short form it takes. */
function shortForm(pipe: z.ZodPipe, long: JsonSchema): JsonSchema {
  if (long.type === 'array') return long.items as JsonSchema
  if (pipe.safeParse('any text').success) return { type: 'string' }
  return { enum: Object.keys(long.properties ?? {}).filter((word) => pipe.safeParse(word).success) }
}

const schema = z.toJSONSchema(scenarioSchema, {
  target: 'draft-7',
  io: 'input',
  override({ zodSchema, jsonSchema }) {
    const { properties = {} } = jsonSchema
    for (const [key, property] of Object.entries(properties)) {
      if (HELP[key]) properties[key] = { ...(property as JsonSchema), description: HELP[key] }
    }
    if (!(zodSchema instanceof z.ZodPipe)) return
    const long = { ...jsonSchema }
    for (const key of Object.keys(jsonSchema)) delete jsonSchema[key]
    jsonSchema.anyOf = [shortForm(zodSchema, long), long]
  },
})

writeFileSync(
  new URL('../../dist/scenario.schema.json', import.meta.url),
  `${JSON.stringify({ title: 'Reins scenario', ...schema }, null, 2)}\n`,
)
