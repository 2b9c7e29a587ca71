// The one synchronous path: a call that the ledger cannot know, and on which every handler proceeds at once.
import type { Outcome } from '../api/run.ts'
import { isThenable } from '../async.ts'
import { firstToDoMore } from '../evaluation/evaluate.ts'
import { NO_VALUES } from '../evaluation/state.ts'
import type { Call } from './call.ts'
import { carryOut } from './execute.ts'
import { type Begun, begin, mustConsultLedger } from './judge.ts'
import type { Claimed, Settled } from './phases.ts'
import { refusalBeforeJudging } from './refusal.ts'
import { reportSettled } from './report.ts'
import type { Reviews } from './reviews.ts'
import { Running, type Tool } from './tool.ts'

/** Wherever the call turns out to need more, `carryOut` takes it on from there. No handler or tool is called twice. */
export function execute(call: Call, tool: Tool, reviews: Reviews): Promise<Outcome> {
  const begun = reviews.isEmpty ? beginIfPlain(call) : undefined
  if (!begun) return carryOut(call, tool, reviews) as Promise<Outcome>
  const called = firstToDoMore(begun.scene, begun.toolUse)
  if (called) return carryOut(call, tool, reviews, { ...begun, called }) as Promise<Outcome>

  const { guides } = call.agent.invocation
  if (guides.size > 0) guides.delete(call.name)
  const claimed: Claimed = { is: 'claimed', input: begun.toolUse.input, callState: NO_VALUES }
  if (call.isAborted) return carryOut(call, tool, reviews, claimed) as Promise<Outcome>
  const running = new Running(call, claimed, tool)
  if (!hasSimplyReturned(running)) return carryOut(call, tool, reviews, running) as Promise<Outcome>

  const settled: Settled = { is: 'settled', outcome: { kind: 'done', result: running.value }, ranWith: claimed.input }
  if (running.sibling) running.sibling.phase = settled
  return Promise.resolve(reportSettled(call, settled))
}

function beginIfPlain(call: Call): Begun | undefined {
  const { invocation } = call.agent
  const { parsed, parse, validate, unlessRecorded } = call.options
  const needsSchemaCheck = parsed === undefined && (parse ?? validate) !== undefined
  if (!invocation.idle || invocation.failure || needsSchemaCheck) return undefined
  if (mustConsultLedger(call) || unlessRecorded !== undefined || refusalBeforeJudging(call)) return undefined
  try {
    return begin(call)
  } catch {
    // The arguments are too large to freeze, and the long way says so.
    return undefined
  }
}

function hasSimplyReturned({ threw, value, interrupt, children, call }: Running): boolean {
  return (
    !threw && !isThenable(value) && !interrupt && !children && call.agent.settings.chains.afterToolCall.length === 0
  )
}
