// Sound handlers give the same verdicts whether or not the process restarts and whether or not sessions overlap.
// A restart between two users' calls therefore also shows what the first left behind for the second.
import { type Scenario, sessionOf } from '../scenario/schema.ts'
import { type Examination, examine, examineAfresh, type Subject } from './examine.ts'
import { type Flaw, handlerFlaw, subjectOf } from './flaws.ts'
import type { Pass } from './watch.ts'

/** A fair coin agrees with itself through this many rounds once in half a million tries. */
export const ROUNDS_TO_BE_SURE = 10

/** What two plays are compared by. It leaves out the event, which would keep a play's gate and store in memory. */
export interface Outline
  extends Pick<Pass, 'handler' | 'point' | 'place' | 'toolUse' | 'sharedReads' | 'action' | 'edited'> {
  readonly sessionId: string
}

export function outlineOf({ passes }: Examination): Outline[] {
  return passes.map(({ handler, point, place, toolUse, sharedReads, action, edited, event: { sessionId } }) => ({
    handler,
    point,
    place,
    toolUse,
    sharedReads,
    action,
    edited,
    sessionId,
  }))
}

interface Difference {
  /** The handler, and whether its action differs or only what its Transform wrote. */
  readonly key: string
  readonly one: Outline
  readonly other: Outline
}

/** One session at a time. Played on one load of the config, it has no restarts either. */
export function oneAtATime(scenario: Scenario): Scenario {
  return { ...scenario, followUps: scenario.followUps.map((followUp) => ({ ...followUp, together: undefined })) }
}

/** By place, what a handler read there from state that sessions share. */
function sharedReadsIn(passes: readonly Outline[]): Map<string, string> {
  const reads = new Map<string, string>()
  for (const { place, sharedReads } of passes) reads.set(place, (reads.get(place) ?? '') + sharedReads.join())
  return reads
}

/** The first difference in each session. What follows it is a consequence. Texts may hold times, and do not count. */
export function differences(
  first: readonly Outline[],
  second: readonly Outline[],
  erratic: ReadonlySet<string>,
): Difference[] {
  const counterparts = Map.groupBy(second, ({ place }) => place)
  const [firstReads, secondReads] = [sharedReadsIn(first), sharedReadsIn(second)]
  const found: Difference[] = []
  const parted = new Set<string>()
  for (const one of first) {
    const other = counterparts.get(one.place)?.shift()
    const { sessionId } = one
    if (!other || parted.has(sessionId)) continue
    // Another session got to shared state first, or went another way. From here on this one may rightly differ.
    if (firstReads.get(one.place) !== secondReads.get(one.place)) {
      parted.add(sessionId)
      continue
    }
    const what = one.action !== other.action ? 'action' : one.edited !== other.edited ? 'edit' : undefined
    const key = JSON.stringify([one.handler.name, what])
    if (!what || (what === 'edit' && erratic.has(key))) continue
    parted.add(sessionId)
    if (!erratic.has(key)) found.push({ key, one, other })
  }
  return found
}

/**
 * Plays the scenario as written and undisturbed, `rounds` times each, and gives the differences that held every time.
 * A handler that disagrees with itself on undisturbed plays reads a clock, a service or chance, and joins `erratic`.
 */
export async function hiddenState(
  scenario: Scenario,
  subject: Subject,
  erratic: Set<string>,
  rounds: number,
): Promise<Flaw[]> {
  const undisturbed = async () => outlineOf(await examine(oneAtATime(scenario), [await subject.load()], subject))
  const asWritten = async () => outlineOf(await examineAfresh(scenario, subject))
  const control = await undisturbed()
  const suspects = differences(control, await asWritten(), erratic)
  if (suspects.length === 0) return []
  // Each play has its own loads, so slow handlers can wait side by side.
  const repeat = (play: () => Promise<Outline[]>) => Promise.all(Array.from({ length: rounds - 1 }, play))
  const unsteady = (await repeat(undisturbed)).flatMap((again) => differences(control, again, erratic))
  for (const { key } of unsteady) erratic.add(key)
  // A stamp in the arguments may have hidden a real difference after it.
  if (unsteady.length > 0) return hiddenState(scenario, subject, erratic, rounds)
  const repeats = (await repeat(asWritten)).map((again) => differences(control, again, erratic))
  return suspects
    .filter(({ one, other }) =>
      repeats.every((again) => again.some((next) => next.one === one && next.other.action === other.action)),
    )
    .map((difference) => explain(difference, scenario))
}

function explain({ one, other }: Difference, scenario: Scenario): Flaw {
  const [usual, disturbed] = one.action === other.action ? ['one Transform', 'another'] : [one.action, other.action]
  const stranger = [scenario, ...scenario.followUps].find((exchange) => sessionOf(scenario, exchange) !== one.sessionId)
  const gives = `${subjectOf(one)} it gives ${usual}`
  const what = scenario.followUps.some(({ together }) => together)
    ? `mixes up sessions that run at the same time: ${gives} alone, and ${disturbed} beside another session`
    : stranger
      ? `lets one session change another's verdicts: ${gives} after the other session's calls, and ${disturbed} in a new process`
      : `loses state at a restart: ${gives}, but ${disturbed} if the process has restarted`
  const shared = stranger ? ' For a rule across sessions, use event.state.shared.' : ''
  const advice = `Keep state in event.state, not on the handler or in its module.${shared}`
  return handlerFlaw('hidden-state', one, `${what}. ${advice}`)
}
