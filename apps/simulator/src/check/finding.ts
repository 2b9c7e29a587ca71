import { hash } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { ReinsError } from '@reins/core'
import { stringify } from 'yaml'
import type { Exchange, ScenarioInput } from '../scenario/schema.ts'
import { messageOf } from '../terminal.ts'
import type { RealTools } from './real-tools.ts'
import type { Finding } from './report.ts'
import { toScenario } from './runs.ts'
import type { Witness } from './search.ts'

/** Writes the witness as a person would: without the keys that say nothing. */
export async function toFinding(
  { flaw, plan, examination }: Witness,
  { handlers, principals }: Required<Pick<Finding, 'handlers' | 'principals'>>,
  real?: RealTools,
): Promise<Finding> {
  const { kind, handler, invariant, message } = flaw
  const judged = examination.trace.some(({ type }) => type === 'judge')
  const exchanges: Exchange[] = []
  for (const exchange of plan) {
    const played = [...examination.ran].find(([{ model }]) => model === exchange.model)
    const results = real ? await real.pin(exchange, played?.[1] ?? []) : exchange.results
    exchanges.push({ ...exchange, results, judgeOtherwise: judged ? exchange.judgeOtherwise : undefined })
  }
  const { check: _, now, followUps, ...first } = toScenario(exchanges)
  // A follow-up without `results` would take the scenario's.
  const inherits = Object.keys(first.results).length > 0
  const tidy = ({
    session,
    principal,
    restart,
    together,
    waitMs,
    down,
    prompt,
    model,
    answers,
    results = {},
    judgeOtherwise,
  }: Exchange) => ({
    ...{ session, principal, restart, together, waitMs, down, prompt, model, judgeOtherwise },
    answers: answers.length > 0 ? answers : undefined,
    results: inherits || Object.keys(results).length > 0 ? results : undefined,
  })
  const name = `${kind}: ${handler ?? invariant}`
  const scenario: ScenarioInput = {
    name,
    check: kind,
    now,
    ...tidy(first),
    followUps: followUps.length > 0 ? followUps.map(tidy) : undefined,
  }
  const matters = principals.length > 0
  const trace = examination.trace.map((entry) => (matters ? entry : { ...entry, principal: undefined }))
  const involved = { handlers, ...(matters && { principals }) }
  return JSON.parse(JSON.stringify({ kind, handler, invariant, message, ...involved, scenario, trace }))
}

/** The name holds a digest, so that the regression test of an earlier fix is not replaced by another run. */
export async function save(finding: Finding, folder: string): Promise<Finding> {
  const { kind, handler, invariant, scenario } = finding
  const stem = `${kind}-${handler ?? invariant}`
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 80)
    .replace(/-$/, '')
  const text = stringify(scenario, { aliasDuplicateObjects: false, lineWidth: 0 })
  try {
    await mkdir(folder, { recursive: true })
    const file = join(folder, `${stem}-${hash('sha256', text).slice(0, 6)}.yaml`)
    await writeFile(file, text)
    return { ...finding, file }
  } catch (cause) {
    throw new ReinsError('invalid_input', `${folder}: findings cannot be saved there: ${messageOf(cause)}`, { cause })
  }
}
