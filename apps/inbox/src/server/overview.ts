import type { Gate, Viewer } from '@reins/core'
import type { Handler } from 'hono'
import { isUnused, pages } from '../approvals.ts'
import type { Overview } from '../shared/overview.ts'
import type { Env } from './guards.ts'

const MOST_COUNTED = 100
const MOST_PAGES = 10

/** Stores cannot count, so this stops early. */
async function count(gate: Gate, status: 'pending' | 'running', viewer: Viewer): Promise<number> {
  let total = 0
  let read = 0
  for await (const { calls } of pages(gate, { status }, viewer, MOST_COUNTED)) {
    total += calls.length
    if (total >= MOST_COUNTED || ++read === MOST_PAGES) break
  }
  return Math.min(total, MOST_COUNTED)
}

export function overview(gate: Gate, demo: Overview['demo']): Handler<Env> {
  let unused = !demo
  return async (c) => {
    const me = c.get('me')
    const [pending, running] = await Promise.all([count(gate, 'pending', me), count(gate, 'running', me)])
    unused &&= await isUnused(gate)
    return Response.json({ ...me, now: Date.now(), pending, running, unused, demo } satisfies Overview)
  }
}
