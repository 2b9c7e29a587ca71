import type { Approval, DecisionRecord, OnError } from '@reins/core'
import type { LoadedConfig } from '../config.ts'
import { requesterOf, samePerson } from '../names.ts'
import { Grid } from '../report/grid.ts'
import { isOutage } from '../scenario/wrap.ts'
import { clip } from '../terminal.ts'
import { ruleOutOfReach, termsOf } from './approvers.ts'
import type { Examination } from './examine.ts'
import type { CheckReport, Note } from './report.ts'

const WHEN_DOWN: Readonly<Record<OnError, string>> = {
  throw: 'the invocation fails',
  deny: 'whatever it judges is blocked or withheld',
  proceed: 'whatever it judges goes ahead unchecked',
}

/** Says so if a call under approver rules ran on fewer people's word than the rules suggest. */
function loneApprover(approval: Approval): string | undefined {
  const { status, votes = [], principal, toolUse } = approval
  const [vote, another] = votes
  if (status !== 'done' || !vote || another) return undefined
  const call = `${toolUse.name} ${clip(JSON.stringify(toolUse.input), 160)} ran on the yes of ${vote.by} alone`
  if (samePerson(vote.by, requesterOf(principal)))
    return `${call}, who had asked for it. Its rule has \`requester: true\`.`
  const rules = termsOf(approval).filter(({ approvers }) => approvers).length
  if (rules === 1) return undefined
  return `${call}, since one vote counts towards each of its ${rules} rules that it fits. For two people, give one rule \`count: 2\`.`
}

/** Counts what happened in the generated runs. */
export class Tally {
  readonly #config: LoadedConfig
  readonly #tools: Map<string, { name: string; calls: number; ran: number }>
  /** Tools that ran with no handler down. */
  readonly #allowed = new Set<string>()
  /** By tool, what the model read when a call was first blocked. */
  readonly #refusals = new Map<string | undefined, string>()
  /** By tool, the first call that one person was enough for. */
  readonly #lone = new Map<string, string>()
  /** By tool, the first rule that `samples.approvers` cannot meet. */
  readonly #outOfReach = new Map<string, string>()
  readonly #grid = new Grid()
  #readsPrincipal = false
  /** The handlers that read state that sessions share. */
  readonly #sharing = new Set<string>()

  constructor(config: LoadedConfig, tools: readonly string[]) {
    this.#config = config
    this.#tools = new Map(tools.map((name) => [name, { name, calls: 0, ran: 0 }]))
  }

  readonly observe = (record: DecisionRecord): void => {
    if (record.type === 'verdict' && !isOutage(record.error))
      this.#grid.count(record.tool, record.handler, record.action)
  }

  add({ trace, ran, passes, approvals }: Examination): void {
    this.#readsPrincipal ||= passes.some(({ read }) => read.has('principal'))
    for (const { handler, sharedReads } of passes) if (sharedReads.length > 0) this.#sharing.add(handler.name)
    const count = (name: string, field: 'calls' | 'ran') => {
      const tool = this.#tools.get(name)
      if (tool) tool[field]++
    }
    const healthy = [...ran.keys()].every(({ down }) => !down)
    for (const entry of trace) {
      if (entry.type === 'model') for (const { name } of entry.reply.calls ?? []) count(name, 'calls')
      if (healthy && entry.type === 'judgement' && entry.result?.message && !this.#refusals.has(entry.tool))
        this.#refusals.set(entry.tool, entry.result.message)
    }
    for (const approval of healthy ? approvals : []) {
      const message = loneApprover(approval)
      if (message && !this.#lone.has(approval.toolUse.name)) this.#lone.set(approval.toolUse.name, message)
    }
    for (const approval of approvals) {
      const { name } = approval.toolUse
      const rule = ruleOutOfReach(approval, this.#config.samples?.approvers)
      if (rule && !this.#outOfReach.has(name)) this.#outOfReach.set(name, clip(JSON.stringify(rule), 160))
    }
    for (const [{ down }, runs] of ran) {
      for (const { name } of runs) {
        count(name, 'ran')
        if (!down) this.#allowed.add(name)
      }
    }
  }

  get counts(): Pick<CheckReport, 'tools' | 'tally'> {
    return { tools: [...this.#tools.values()], tally: this.#grid.cells }
  }

  get notes(): Note[] {
    const { handlers, tools, samples, store } = this.#config
    const notes: Note[] = []
    for (const { name: handler } of handlers) {
      const actions = this.#grid.cells.flatMap((cell) => (cell.handler === handler ? Object.keys(cell.verdicts) : []))
      const what = actions.length > 0 ? 'only ever proceeded' : 'was never reached'
      if (actions.every((action) => action === 'proceed'))
        notes.push({ kind: 'never-acted', handler, message: `"${handler}" ${what}.` })
    }
    const hint =
      samples?.principals || !this.#readsPrincipal
        ? ''
        : ' If only some users may call it, name one in samples.principals.'
    for (const { name: tool, calls } of tools?.length ? this.#tools.values() : []) {
      const refusal = this.#refusals.get(tool)
      const example = refusal ? ` One was told: ${clip(refusal, 200)}` : ''
      if (calls > 0 && !this.#allowed.has(tool))
        notes.push({
          kind: 'never-allowed',
          tool,
          message: `None of ${calls} calls to ${tool} was allowed.${hint}${example}`,
        })
      if (calls === 0) notes.push({ kind: 'unchecked', tool, message: `No run called ${tool}.` })
    }
    for (const [tool, message] of this.#lone) notes.push({ kind: 'one-person', tool, message })
    for (const [tool, rule] of this.#outOfReach) {
      const message = `Too few of samples.approvers fit the rule ${rule}, so no call to ${tool} ran under it.`
      notes.push({ kind: 'unchecked', tool, message })
    }
    for (const handler of store?.perSession ? this.#sharing : []) {
      const message = `"${handler}" shares state between sessions, which the config's store cannot hold. It works here, on a memory store, and will fail on that one.`
      notes.push({ kind: 'unchecked', handler, message })
    }
    for (const { name: handler, onError = 'throw' } of handlers) {
      notes.push({
        kind: 'outage',
        handler,
        message: `If "${handler}" fails, ${WHEN_DOWN[onError]} (onError: '${onError}').`,
      })
    }
    return notes
  }
}
