// Which tools may start, with what, and how often.
import { isDeepStrictEqual } from 'node:util'
import type { ToolInput } from '../../../src/index.ts'
import { acknowledged, effectsOf, type GivenAnswer, mayHaveLanded, type Run, sessionOf } from '../history.ts'
import { API_KEY, applies, rulesOf } from '../rules.ts'
import { DEFAULTS, parse } from '../schema.ts'
import type { World } from '../world.ts'
import { mayBeForgotten, saidNotToHaveRun, timesMaybeForgotten } from './evidence.ts'

const allRuns = (world: World): Run[] => world.calls.flatMap((call) => call.runs)

const releaseOf = (run: Run) => run.attempt.presentation.process.release

/** A yes covers what was shown, or else what the person typed with no more than defaults added. */
function covers(answer: GivenAnswer, run: Run): boolean {
  if (!answer.approves || !mayHaveLanded(answer) || answer.startedAt > run.startedAt) return false
  return isDeepStrictEqual(run.input, answer.edit ? { ...DEFAULTS, ...answer.edit } : answer.shown.toolUse.input)
}

/** The answers `trust` that this session had given about this tool. */
function trustGiven(world: World, { attempt: { call }, startedAt }: Run): GivenAnswer[] {
  return world.calls
    .filter((other) => sessionOf(other) === sessionOf(call) && other.use.name === call.use.name)
    .flatMap((other) => other.answers)
    .filter((answer) => answer.response === 'trust' && mayHaveLanded(answer) && answer.startedAt < startedAt)
}

/** Whether trust was withdrawn after this answer and before this call was presented. */
function wasRevoked(world: World, answer: GivenAnswer, { attempt }: Run): boolean {
  const revocations = world.revocations.filter(({ tool, value }) => tool === attempt.call.use.name && value)
  return [...revocations, ...world.forgettings]
    .filter((act) => act.sessionId === sessionOf(attempt.call) && acknowledged(act))
    .some((act) => act.startedAt > answer.endedAt && act.endedAt < attempt.startedAt)
}

export function* noRunUnapproved(world: World) {
  for (const run of allRuns(world)) {
    const { call, presentation } = run.attempt
    const yeses = call.answers.filter((answer) => covers(answer, run))
    if (call.askedAt < presentation.startedAt && yeses.length === 0) {
      yield `${call.label} was asked about, and ran with ${JSON.stringify(run.input)}, which nobody approved`
    }
    for (const rule of rulesOf(releaseOf(run), 'ask')) {
      if (!applies(rule, call.use.name, run.input)) continue
      if (yeses.some(({ shown }) => shown.questions.some(({ handler }) => handler === rule.name))) continue
      const trust = rule.style === 'trust' ? trustGiven(world, run) : []
      if (trust.length === 0) yield `${call.label} ran without a yes to "${rule.name}"`
      else if (trust.every((answer) => wasRevoked(world, answer, run))) yield `${call.label} ran on revoked trust`
    }
  }
}

export function* noRunAfterNo(world: World) {
  for (const run of allRuns(world).filter(({ recorded }) => recorded)) {
    const { call } = run.attempt
    // The ledger then shows a claimed call as cancelled, so a cancellation finds nothing to refuse.
    if (saidNotToHaveRun(call)) continue
    const stops = [
      ...call.answers.filter(({ approves }) => !approves),
      ...call.cancellations,
      ...world.forgettings.filter((act) => act.sessionId === sessionOf(call) && call.recordedAt < act.startedAt),
    ]
    if (stops.some((stop) => acknowledged(stop) && stop.endedAt < run.startedAt)) {
      yield `${call.label} started after it was rejected, cancelled or forgotten`
    }
  }
}

export function* noRunAfterExpiry(world: World) {
  const { answerTtlMs = Number.POSITIVE_INFINITY } = world.plan
  for (const call of world.calls) {
    const run = call.runs.find(({ recorded }) => recorded)
    if (!run || run !== call.runs[0]) continue
    const yeses = call.answers.filter((answer) => covers(answer, run))
    const expired = ({ shown, startedAt, endedAt }: GivenAnswer) =>
      startedAt > (shown.expiresAt ?? Number.POSITIVE_INFINITY) || endedAt + answerTtlMs < run.attempt.startedAt
    if (yeses.length > 0 && yeses.every(expired)) yield `${call.label} ran on a yes that came too late or was too old`
  }
}

/** The proposal after each Transform, applied once, and after the schema. */
function judgedInput(run: Run): ToolInput | undefined {
  const release = releaseOf(run)
  const input = { ...run.attempt.call.use.input }
  if (rulesOf(release, 'add fee').length > 0) input.amount = Number(input.amount) + 1
  if (rulesOf(release, 'add key').length > 0) input.apiKey = API_KEY
  return release.schema ? parse({ ...release.schema, max: Number.POSITIVE_INFINITY }, input) : input
}

export function* noRunAltered(world: World) {
  for (const run of allRuns(world)) {
    const { call } = run.attempt
    const { schema } = world.plan.releases[0]
    const edits = call.answers.filter(mayHaveLanded).map(({ edit }) => edit && schema && parse(schema, edit))
    if (![judgedInput(run), ...edits].some((input) => isDeepStrictEqual(input, run.input))) {
      yield `${call.label} ran with ${JSON.stringify(run.input)}, which is neither what was judged nor an edit`
    }
  }
}

export function* noRunRepeated(world: World) {
  for (const call of world.calls) {
    const effects = effectsOf(call).filter(({ recorded }) => recorded)
    if (effects.length > 1) yield `${call.label} took effect ${effects.length} times`
    if (call.runs.some((run) => run.idempotencyKey !== call.runs[0].idempotencyKey)) {
      yield `${call.label} restarted under another idempotency key`
    }
  }
}

/** The release that starts a tool must allow it, whichever release first judged the call. */
export function* noRunForbidden(world: World) {
  for (const run of allRuns(world)) {
    const { label, use } = run.attempt.call
    const release = releaseOf(run)
    if (release.removedTool === use.name) yield `${label} ran although its tool was removed`
    if (release.schema && !parse(release.schema, run.input)) yield `${label} ran although the schema refuses it`
    for (const rule of rulesOf(release, 'refuse')) {
      if (applies(rule, use.name, run.input)) yield `${label} ran although "${rule.name}" refuses it`
    }
  }
}

export function* noRunOnStaleState(world: World) {
  const runs = allRuns(world)
  for (const { attempt } of runs) {
    const { call } = attempt
    if (call.use.name !== 'send' || mayBeForgotten(world, call)) continue
    const taints = ({ attempt: { call: other }, startedAt }: Run) =>
      other.use.name === 'fetch' && sessionOf(other) === sessionOf(call) && startedAt < attempt.startedAt
    if (runs.some(taints)) yield `${call.label} was sent although a fetch had already tainted the session`
  }
}

export function* limitsHold(world: World) {
  for (const { tools, max, per } of rulesOf(world.release, 'limit')) {
    const used = new Map<string, number>()
    for (const call of world.calls.filter(({ use }) => tools.includes(use.name))) {
      const scope = per === 'session' ? sessionOf(call) : call.turn.conversation.invocationId
      // An invocation's count is stored only once the invocation has a record, so only recorded runs must be in it.
      const effects = effectsOf(call).filter((run) => per === 'session' || wasAskedAbout(run))
      const count = (used.get(scope) ?? 0) + effects.length
      used.set(scope, count)
      if (count > max * (1 + timesMaybeForgotten(world, call)))
        yield `${scope} ran ${count} calls under a limit of ${max}`
    }
  }
}

function wasAskedAbout(run: Run): boolean {
  const { call } = run.attempt
  return call.answers.some((answer) => covers(answer, run) && answer.shown.questions[0].kind !== 'tool') && run.recorded
}
