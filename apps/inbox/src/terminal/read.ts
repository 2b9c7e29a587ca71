// The commands that only read.
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { CallReport, Gate, Trust } from '@reins/core'
import { earlierCalls, type Filter, find, isUnused, pages, trusted } from '../approvals.ts'
import { historyCsv } from '../csv.ts'
import { UNUSED } from '../shared/overview.ts'
import { prettyJson } from '../shared/text.ts'
import { details } from './details.ts'
import { type PersonFlags, viewerOf } from './person.ts'
import { callTable, trustTable } from './tables.ts'

interface ReadFlags extends PersonFlags {
  readonly json?: boolean
}

export async function list(gate: Gate, flags: Filter & ReadFlags & { readonly limit?: number }): Promise<void> {
  const { limit = Number.POSITIVE_INFINITY } = flags
  const found: CallReport[] = []
  for await (const { calls } of pages(gate, flags, viewerOf(flags), 200)) {
    if (found.push(...calls) >= limit) break
  }
  const shown = found.slice(0, limit)
  if (flags.json) console.log(prettyJson(shown.map(({ approval }) => approval)))
  else console.log(shown.length > 0 ? callTable(shown, Date.now()) : `No ${flags.status} calls found.`)
  if (shown.length === 0 && (await isUnused(gate))) console.error(UNUSED)
}

export async function show(
  gate: Gate,
  flags: ReadFlags & { readonly report?: boolean },
  [id = '']: string[],
): Promise<void> {
  const viewer = viewerOf(flags)
  const report = await find(gate, id, viewer)
  const { approval } = report
  if (approval.id !== id) console.error(`That question is closed. The call's latest is ${approval.id}.`)
  if (flags.json || flags.report) return console.log(prettyJson(flags.report ? report : approval))
  console.log(details(report, Date.now()))
  const { calls, more } = await earlierCalls(gate, id, viewer)
  if (calls.length > 0) console.log(`\nEarlier in this session\n${callTable(calls, Date.now())}`)
  if (more) console.log('There are more. Find them with `list --session`.')
}

export function exportHistory(gate: Gate, flags: Filter & PersonFlags): Promise<void> {
  return pipeline(Readable.from(historyCsv(gate, flags, viewerOf(flags))), process.stdout, { end: false })
}

export async function listTrust(gate: Gate, flags: ReadFlags & { readonly search?: string }): Promise<void> {
  const grants: Trust[] = []
  for await (const grant of trusted(gate, flags.search)) grants.push(grant)
  if (flags.json) console.log(prettyJson(grants))
  else console.log(grants.length > 0 ? trustTable(grants, Date.now()) : 'No trusted tools found.')
}
