// One tool call from start to end. `carryOut` is the whole way, and phases.ts says what each value on it means.
import type { Claim, Outcome } from '../api/run.ts'
import type { ToolInput } from '../api/values.ts'
import { Aborted } from '../evaluation/deadline.ts'
import { backOff, type LostRace } from '../ledger/retry.ts'
import { applyVerdict } from './apply-verdict.ts'
import { askInline } from './ask-inline.ts'
import type { Call } from './call.ts'
import { abandon, claim } from './claim.ts'
import { finish } from './finish.ts'
import { handOut } from './hand-out.ts'
import { type Begun, judge } from './judge.ts'
import { type Asking, blocked, type Claimed, type Cleared, type Judged, type Settled } from './phases.ts'
import { refusalFor } from './refusal.ts'
import { reportFailed, reportPaused, reportSettled } from './report.ts'
import type { Reviews } from './reviews.ts'
import { holdTurn } from './siblings.ts'
import { Running, type Tool } from './tool.ts'

/** What `review` gives for a call that could run, or whose result the ledger holds. */
const READY = { kind: 'ready' } as const

type Phase = Presented | Begun | Judged | Asking | Cleared | Claimed | Running | Settled | LostRace

interface Presented {
  readonly is: 'presented'
}

const PRESENTED: Presented = { is: 'presented' }

/**
 * Without a tool this is a `review`, which stops short of the claim, unless the host runs the tool and is handed the
 * claim. `start` is how far the short-cut has come.
 */
export async function carryOut(
  call: Call,
  tool: Tool | undefined,
  reviews: Reviews,
  start: Presented | Begun | Claimed | Running = PRESENTED,
): Promise<Outcome | Claim | typeof READY> {
  const { agent, options } = call
  const { invocation } = agent
  const isReview = !tool && !call.hostRuns
  let phase: Phase = start
  let ranWith: ToolInput | undefined
  let racesLost = 0

  /** From judging to the claim, the invocation's calls take turns in the model's order. */
  const admit = async (begun: Begun | undefined): Promise<Phase> => {
    if (invocation.failure) throw invocation.failure
    let next: Phase = reviews.take(call) ?? (await judge(call, begun))
    if (next.is === 'judged') next = await applyVerdict(call, next)
    if (next.is === 'cleared' && !isReview) next = await claim(call, next)
    if (next.is === 'asking' && !next.inline) await holdTurn(call, next.record)
    if (next.is === 'cleared') await reviews.keepCleared(call, next)
    return next
  }

  try {
    for (;;) {
      if (phase.is === 'presented' || phase.is === 'begun') {
        const begun: Begun | undefined = phase.is === 'begun' ? phase : undefined
        const admitting: Promise<Phase> = invocation.inOrder(() => admit(begun))
        phase = await agent.unlessStalled(admitting, options.signal).catch((error) => recover(call, error))
      }
      if (phase.is === 'claimed') {
        const mayStart: boolean = !invocation.failure && !call.isAborted
        if (mayStart && call.hostRuns) return handOut(call, phase)
        phase = mayStart ? new Running(call, phase, tool as Tool) : await abandon(call, phase)
      }
      if (phase.is === 'running') {
        ranWith = phase.claimed.input
        phase = await finish(phase)
      }

      if (phase.is === 'cleared') return READY
      if (phase.is === 'settled') {
        if (isReview && phase.outcome.kind === 'done') return READY
        if (isReview && phase.outcome.kind === 'blocked') reviews.keepBlocked(call, phase)
        return reportSettled(call, phase)
      }
      if (phase.is === 'asking' && !phase.inline) return reportPaused(call, phase)

      // After an inline answer or a lost race, the ledger says what follows.
      if (phase.is === 'lost-race') await backOff(++racesLost)
      if (phase.is === 'asking' && phase.inline) {
        await agent.unlessStalled(askInline(call, phase.record, phase.inline), options.signal)
      }
      phase = PRESENTED
    }
  } catch (error) {
    reportFailed(call, error, ranWith)
    throw error
  }
}

/** A failure of Reins' own blocks a call, unless the model would then read that of a call which the ledger could run. */
function recover(call: Call, error: unknown): Settled | Presented {
  // Going round again cancels the call, and its record if it has one.
  if (error instanceof Aborted && call.isAborted) return PRESENTED
  if (call.mayBeRecorded) throw error
  const { cause, message } = refusalFor(error)
  return blocked(cause, message, { error })
}
