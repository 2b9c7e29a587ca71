import { setImmediate } from 'node:timers/promises'
import { type Gate, type Json, ReinsError, type ToolInput, type Trust } from '@reins/core'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import { answer, ENDINGS, earlierCalls, find, pages, STATUSES, trusted, withNote } from '../approvals.ts'
import { historyCsv } from '../csv.ts'
import { summarizeMatch } from '../search.ts'
import { type Summary, summarize } from '../shared/summary.ts'
import { parseJson } from '../shared/text.ts'
import { wordsOf } from '../shared/words.ts'
import { download } from './download.ts'
import { allowedTo, type Env } from './guards.ts'
import { problems } from './options.ts'

const PAGE = 50
const SEARCH_MS = 1000

// Passed on as they came: a parsed copy would lose a key named __proto__, and the gate checks them.
const json = z.custom<Json>((value) => value !== undefined, 'required')
const input = z.custom<ToolInput>()

const search = z.string().max(500).optional()
const listing = z.strictObject({
  status: z.enum(STATUSES).default('pending'),
  tool: z.string().optional(),
  session: z.string().optional(),
  search,
  since: z.coerce.number().optional(),
  mine: z.stringbool().optional(),
  after: z.string().optional(),
})
const history = listing
  .omit({ mine: true, after: true })
  .extend({ status: z.enum(['ended', ...ENDINGS]).default('ended') })
const trustQuery = z.strictObject({ search })
const digest = z.string('give the digest of the arguments that were shown')
const decision = z.strictObject({ response: json, digest, reason: z.string().optional(), input: input.optional() })
const finding = z
  .strictObject({
    ran: z.boolean(),
    result: json.optional(),
    reason: z.string().optional(),
    note: z.string().optional(),
  })
  .refine(
    ({ note, result, reason }) => note === undefined || (result === undefined && reason === undefined),
    'give either a note, or a result and a reason',
  )

function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value)
  if (error) throw new ReinsError('invalid_input', `${problems(error)}.`)
  return data
}

async function bodyOf(c: Context): Promise<unknown> {
  const text = await c.req.text()
  try {
    return parseJson(text)
  } catch (error) {
    throw new ReinsError('invalid_input', `The body must be JSON. ${(error as Error).message}.`)
  }
}

export function api(gate: Gate): Hono<Env> {
  const app = new Hono<Env>()

  app.get('/approvals', async (c) => {
    const filter = checked(listing, c.req.query())
    const words = wordsOf(filter.search ?? '')
    const approvals: Summary[] = []
    const deadline = Date.now() + SEARCH_MS
    let next: string | undefined
    for await (const page of pages(gate, filter, c.get('me'), PAGE)) {
      approvals.push(...page.calls.map((report) => summarizeMatch(words, report)))
      next = page.next
      if (approvals.length >= PAGE || Date.now() > deadline) break
      // SQLite is synchronous, so a long search would hold up every other request.
      await setImmediate()
    }
    return c.json({ approvals, next })
  })

  app.get('/history.csv', (c) => download(historyCsv(gate, checked(history, c.req.query()), c.get('me'))))

  app.get('/approvals/:id', async (c) => Response.json((await find(gate, c.req.param('id'), c.get('me'))).approval))

  app.get('/approvals/:id/report', async (c) => Response.json(await find(gate, c.req.param('id'), c.get('me'))))

  app.get('/approvals/:id/before', async (c) => {
    const { calls, more } = await earlierCalls(gate, c.req.param('id'), c.get('me'))
    return c.json({ approvals: calls.map(summarize), more })
  })

  app.post('/approvals/:id/answer', async (c) => {
    const { by, roles } = c.get('me')
    const given = { ...checked(decision, await bodyOf(c)), by, roles }
    return Response.json(await answer(gate, c.req.param('id'), given, c.get('me')))
  })

  app.post('/approvals/:id/reconcile', allowedTo('reconcile'), async (c) => {
    const { note, ...given } = checked(finding, await bodyOf(c))
    const found = note === undefined ? given : withNote(given.ran, note)
    await find(gate, c.req.param('id'), c.get('me'))
    return Response.json(await gate.reconcile(c.req.param('id'), { ...found, by: c.get('me').by }))
  })

  app.get('/trust', async (c) => {
    const trust: Trust[] = []
    for await (const grant of trusted(gate, checked(trustQuery, c.req.query()).search)) {
      if (trust.length === 4 * PAGE) return Response.json({ trust, more: true })
      trust.push(grant)
    }
    return Response.json({ trust, more: false })
  })

  app.delete('/trust/:id', allowedTo('revoke'), async (c) =>
    c.json({ revoked: await gate.revokeTrust(c.req.param('id')) }),
  )

  return app
}
