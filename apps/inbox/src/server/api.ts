import { setImmediate } from 'node:timers/promises'
import { type Gate, type Json, ReinsError, type ToolInput, type Trust } from '@reins/core'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import { answer, find, pages, STATUSES } from '../approvals.ts'
import { type Summary, summarize } from '../describe.ts'
import { parseJson } from '../text.ts'
import type { Env } from './guards.ts'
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
  after: z.string().optional(),
})
const trustQuery = z.strictObject({ search })
const digest = z.string('give the digest of the arguments that were shown')
const decision = z.strictObject({ response: json, digest, reason: z.string().optional(), input: input.optional() })
const finding = z.strictObject({ ran: z.boolean(), result: json.optional(), reason: z.string().optional() })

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
    const approvals: Summary[] = []
    const deadline = Date.now() + SEARCH_MS
    let next: string | undefined
    for await (const page of pages(gate, checked(listing, c.req.query()), PAGE)) {
      approvals.push(...page.approvals.map(summarize))
      next = page.next
      if (approvals.length >= PAGE || Date.now() > deadline) break
      // SQLite is synchronous, so a long search would hold up every other request.
      await setImmediate()
    }
    return c.json({ approvals, next })
  })

  app.get('/approvals/:id', async (c) => Response.json(await find(gate, c.req.param('id'))))

  app.post('/approvals/:id/answer', async (c) => {
    const given = checked(decision, await bodyOf(c))
    return Response.json(await answer(gate, c.req.param('id'), { ...given, ...c.get('person') }))
  })

  app.post('/approvals/:id/reconcile', async (c) => {
    const found = checked(finding, await bodyOf(c))
    return Response.json(await gate.reconcile(c.req.param('id'), { ...found, by: c.get('person').by }))
  })

  app.get('/trust', async (c) => {
    const { search: words = '' } = checked(trustQuery, c.req.query())
    const wanted = words.trim().toLowerCase()
    const trust: Trust[] = []
    for await (const grant of gate.trusted()) {
      const text = JSON.stringify([grant.tool, grant.sessionId, grant.principal, grant.by]).toLowerCase()
      if (!text.includes(wanted)) continue
      if (trust.length === 4 * PAGE) return Response.json({ trust, more: true })
      trust.push(grant)
    }
    return Response.json({ trust, more: false })
  })

  app.delete('/trust/:id', async (c) => c.json({ revoked: await gate.revokeTrust(c.req.param('id')) }))

  return app
}
