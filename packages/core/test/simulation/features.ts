// What a schedule can reach. The laws prove nothing about a feature that no schedule reaches, so the test counts these.
import { type Attempt, acknowledged, type Call, effectsOf, NEVER, raced } from './history.ts'
import { applies, rulesOf } from './rules.ts'
import type { World } from './world.ts'

type Reached = (world: World) => boolean

const someCall =
  (test: (call: Call, world: World) => unknown): Reached =>
  (world) =>
    world.calls.some((call) => test(call, world))

const someAttempt = (test: (attempt: Attempt) => unknown): Reached => someCall((call) => call.attempts.some(test))

const modelRead = (pattern: RegExp): Reached =>
  someAttempt(({ outcome }) => outcome && outcome.kind !== 'paused' && pattern.test(JSON.stringify(outcome)))

const ranAfterQuestion = (kind: string): Reached =>
  someCall((call) => effectsOf(call).length > 0 && call.answers.some(({ shown }) => shown.questions[0].kind === kind))

const releaseOf = (attempt: Attempt) => attempt.presentation.process.release

export const FEATURES: Record<string, Reached> = {
  'a confirmed call runs': ranAfterQuestion('confirm'),
  'a custom answer is judged': ranAfterQuestion('custom'),
  'a handler interrupts': ranAfterQuestion('interrupt'),
  'a tool interrupts and restarts': ranAfterQuestion('tool'),
  'a call is rejected': modelRead(/not approved/),
  'a call is guided': modelRead(/GUIDANCE/),
  'a handler throws': modelRead(/the check .*failed/),
  'the schema refuses a call': modelRead(/out of range/),
  'an edit runs': someCall((call) => call.runs.some(({ input }) => input.amount === 700)),
  'an altered edit asks again': someCall((call) => call.answers.some(({ shown }) => shown.toolUse.input.amount === 30)),
  'two answers meet': someCall((call) => call.answers.some(({ error }) => error?.code === 'already_decided')),
  'trust lets a call through': someAttempt(
    (attempt) =>
      attempt.run &&
      attempt.call.answers.length === 0 &&
      rulesOf(releaseOf(attempt), 'ask').some((rule) => applies(rule, attempt.call.use.name, attempt.run.input)),
  ),
  'trust is revoked': (world) => world.revocations.some(({ value }) => value),
  'a sibling keeps its result': someAttempt(
    ({ call, outcome, run }) => call.use.name === 'fetch' && !call.answers.length && outcome?.kind === 'done' && !run,
  ),
  'a sub-agent resumes': someCall((call) => call.turn.parent && call.answers.length > 0 && call.runs.length > 0),
  "a sub-agent's sub-agent runs": someCall((call) => call.turn.parent?.turn.parent && call.runs.length > 0),
  'a limit is reached': modelRead(/DENIED: limit/),
  'session state denies a call': modelRead(/DENIED: taint/),
  'a session is busy': (world) => world.plan.conversations.length >= 30,
  'a secret is redacted': modelRead(/hidden_result/),
  'a result is withheld': modelRead(/DENIED: hide/),
  'a question expires': (world) => world.ledgerAtEnd.some(({ status, answer }) => status === 'expired' && !answer),
  'a question expires unread': (world) =>
    world.plan.holiday && world.ledgerAfterFaults.some(({ status }) => status === 'pending'),
  'a call is cancelled': someCall((call) => call.cancellations.some(acknowledged)),
  'a new message cancels a call': modelRead(/new message/),
  'calls are pruned': (world) => world.prunings.some(({ value = 0 }) => value > 0),
  'a new release resumes a call': someAttempt(
    (attempt) => attempt.run && releaseOf(attempt) !== releaseOf(attempt.call.attempts[0]),
  ),
  'presentations race': (world) => world.turns.some((turn) => turn.presentations.some((one) => raced(turn, one))),
  'the store fails': (world) => world.processes.some(({ storeFaults }) => storeFaults.length > 0),
  'a process crashes inside a tool': someCall((call) => effectsOf(call).some(({ returnedAt }) => returnedAt === NEVER)),
  'a call is in doubt': modelRead(/IN_DOUBT/),
  'a call is reconciled': someCall((call) => call.reconciliations.some(acknowledged)),
}

/** Only a core with `gate.forget` has these. */
export const NEWER_FEATURES: Record<string, Reached> = {
  'a call marked once keeps its result': someAttempt(
    ({ call, outcome, run }) =>
      call.use.name === 'refund' &&
      call.turn.calls.length === 1 &&
      call.askedAt === NEVER &&
      outcome?.kind === 'done' &&
      !run,
  ),
  'a yes expires': (world) => world.ledgerAtEnd.some(({ status, answer }) => status === 'expired' && answer),
  'a result arrives after a reconciliation': (world) => world.ledgerAtEnd.some(({ late }) => late),
  'a session is forgotten': (world) => world.forgettings.some(acknowledged),
  'forgetting is refused': (world) => world.forgettings.some(({ error }) => error?.code === 'wrong_status'),
}
