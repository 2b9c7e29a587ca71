// An agent loop and its tools, written against `Run` as an adapter would be.
import type { Run as AgentRun, Approval, Outcome, ToolContext, ToolInput } from '../../src/index.ts'
import {
  type Attempt,
  boundByLedger,
  NEVER,
  type Presentation,
  type Run,
  raced,
  receipt,
  type Turn,
} from './history.ts'
import { notify } from './people.ts'
import { type Conversation, PRINCIPAL } from './plan.ts'
import type { Process } from './process.ts'
import { applies, type Release, rulesOf, SECRET } from './rules.ts'
import { validator } from './schema.ts'
import type { World } from './world.ts'

/** What is still open after this many waits for the faults to stop. */
const PRESENTATIONS_PER_TURN = 4

/** Where one presentation takes place. */
interface Scene {
  readonly world: World
  readonly process: Process<Release>
  readonly presentation: Presentation
}

const isFinal = (outcome?: Outcome): boolean => outcome?.kind === 'done' || outcome?.kind === 'blocked'

export async function converse(world: World, conversation: Conversation): Promise<void> {
  const { clock, random, plan } = world
  for (const turn of world.turns.filter((candidate) => candidate.conversation === conversation)) {
    for (let count = 1; ; count++) {
      if (random.chance(plan.chances.race)) {
        world.later(random.between(0, random.pick([5, 40, 300])), () => present(world, turn))
      }
      if (await present(world, turn)) break
      if (count === PRESENTATIONS_PER_TURN) return
      await clock.sleep(random.between(1, 150))
    }
  }
}

/** Hands a turn to some process. Resolves to whether every call came back with a result for the model. */
export async function present(world: World, turn: Turn): Promise<boolean> {
  const process = world.anyProcess()
  const presentation: Presentation = { process, startedAt: world.clock.now, endedAt: NEVER, attempts: [], errors: [] }
  turn.presentations.push(presentation)
  const { sessionId, invocationId, newMessage } = turn.conversation
  const first = turn.number === 1 && turn.presentations.length === 1
  world.trace?.(`${process.name} opens ${invocationId} for turn ${turn.number}`)

  async function work(): Promise<boolean> {
    try {
      const run = await process.gate.open({ sessionId, invocationId, principal: PRINCIPAL })
      if (newMessage && first && (await run.beforeInvocation({ input: [] })).kind === 'blocked') return false
      // The model takes its time, during which what `open` read goes stale.
      await process.step(world.random.between(1, 30))
      const attempts = await presentCalls({ world, process, presentation }, run, turn)
      return attempts.every(({ outcome }) => isFinal(outcome))
    } catch (error) {
      if (process.alive) presentation.errors.push(error)
      world.trace?.(`${process.name} fails to present ${invocationId}: ${error}`)
      return false
    }
  }
  const closed = await process.unlessCrashed(work())
  presentation.endedAt = world.clock.now
  if (process.alive && !raced(turn, presentation)) noteSiblings(presentation)
  if (closed) turn.closed = true
  return closed === true
}

/** A pause brings the finished calls of its turn under the at-most-once guarantee. */
function noteSiblings({ attempts, endedAt }: Presentation): void {
  for (const { call, run, outcome } of attempts) {
    const paused = attempts.some((other) => other.call.turn === call.turn && other.outcome?.kind === 'paused')
    if (!paused || !run || outcome?.kind !== 'done') continue
    run.recorded = true
    call.recordedAt = Math.min(call.recordedAt, endedAt)
  }
}

/** Waits for every call, and then throws if any was rejected. */
async function presentCalls(scene: Scene, run: AgentRun, turn: Turn): Promise<Attempt[]> {
  const { presentation } = scene
  const { clock, plan } = scene.world
  const attempts = turn.calls.map((call) => {
    const attempt: Attempt = { call, presentation, startedAt: clock.now, endedAt: NEVER, resultJudgedBy: [] }
    call.attempts.push(attempt)
    presentation.attempts.push(attempt)
    return attempt
  })
  async function together(method: 'review' | 'execute'): Promise<void> {
    const results = await Promise.allSettled(attempts.map((attempt) => submit(scene, run, method, attempt)))
    for (const result of results) if (result.status === 'rejected') throw result.reason
  }
  if (plan.hostStyle === 'one by one') {
    for (const attempt of attempts) await submit(scene, run, 'execute', attempt)
    return attempts
  }
  if (plan.hostStyle === 'review first') await together('review')
  if (attempts.every(({ outcome }) => !outcome || isFinal(outcome))) await together('execute')
  return attempts
}

async function submit(scene: Scene, run: AgentRun, method: 'review' | 'execute', attempt: Attempt): Promise<void> {
  const { call } = attempt
  const { world, process } = scene
  const { release } = process
  const lastApproval = call.attempts.findLast(({ outcome }) => outcome?.approval)?.outcome.approval
  const options = {
    turn: call.turn.number,
    validate: release.schema && validator(release.schema),
    invalid: release.removedTool === call.use.name ? 'INVALID_ARGUMENTS: there is no such tool.' : undefined,
    resume: world.plan.resumesById ? lastApproval?.id : undefined,
    invocationState: { attempt },
  }
  const use = { ...call.use, input: { ...call.use.input } }
  const outcome = await (method === 'review'
    ? run.review(use, options)
    : run.execute(use, (input, context) => runTool(scene, attempt, input, context), options))
  if (!process.alive) return
  world.trace?.(`${process.name} ${method} ${call.label} ${call.use.name}: ${describe(outcome)}`)
  if (outcome.kind === 'ready') return
  attempt.outcome = outcome
  attempt.endedAt = world.clock.now
  if (outcome.kind === 'in-doubt') world.saw(outcome.approval)
  if (outcome.kind !== 'paused') return
  call.recordedAt = Math.min(call.recordedAt, world.clock.now)
  for (const approval of [outcome.approval, ...(outcome.others ?? [])]) {
    world.saw(approval)
    if (!call.turn.parent) notify(world, approval)
  }
}

async function runTool(scene: Scene, attempt: Attempt, input: ToolInput, context: ToolContext): Promise<string> {
  const { call } = attempt
  const { world, process } = scene
  const { release } = process
  // A timer can wake core in a process that has crashed. Its steps never end.
  if (!process.alive) await process.step()
  const { name } = call.use
  const recorded =
    boundByLedger(attempt) ||
    rulesOf(release, 'ask').some((rule) => applies(rule, name, input)) ||
    rulesOf(release, 'once').some((rule) => rule.tools.includes(name))
  const { idempotencyKey } = context
  const run: Run = {
    attempt,
    input: { ...input },
    idempotencyKey,
    startedAt: world.clock.now,
    effectAt: NEVER,
    returnedAt: NEVER,
    recorded,
  }
  attempt.run = run
  call.runs.push(run)
  if (recorded) call.recordedAt = Math.min(call.recordedAt, run.startedAt)
  world.trace?.(`${process.name} STARTS ${call.label} ${name} ${JSON.stringify(input)}`)

  await process.step()
  if (name === 'close') {
    context.interrupt({ name: 'account' })
    run.recorded = true
  }
  if (call.childTurn) {
    const children = await presentCalls(scene, context.child('helper'), call.childTurn)
    if (children.some(({ outcome }) => outcome?.kind === 'paused')) return 'The sub-agent is waiting.'
    if (!process.alive) await process.step()
  }
  run.effectAt = world.clock.now
  world.trace?.(`${process.name} EFFECT of ${call.label}`)
  await process.step(world.random.pick([1, 5, 60]))
  run.returnedAt = world.clock.now

  const leaks = rulesOf(release, 'hide secrets').length > 0 && world.random.chance(0.5)
  const result = receipt(call.label) + (leaks ? ` ${SECRET}_result` : '')
  if (call.throws) throw world.random.pick([new Error(result), result, { detail: result }])
  return result
}

function describe(outcome: Outcome | { kind: 'ready' }): string {
  const question = ({ id, prompt, toolUse }: Approval) => `${prompt} ${JSON.stringify(toolUse.input)} (${id.slice(-8)})`
  if (outcome.kind === 'paused') return `paused: ${question(outcome.approval)}`
  if (outcome.kind === 'done') return `done: ${outcome.result}${outcome.note ? ` Note: ${outcome.note}` : ''}`
  return outcome.kind === 'blocked' ? `blocked: ${outcome.message}` : outcome.kind
}
