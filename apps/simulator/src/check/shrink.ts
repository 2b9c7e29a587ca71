// Shrinking works on the plan itself, since a run that shows hidden state is put together from several generated ones.
import type { Json } from '@reins/core'
import type { LoadedConfig, Samples } from '../config.ts'
import type { AnswerStep, Exchange } from '../scenario/schema.ts'
import type { ScriptedResult } from '../scenario/stand-ins.ts'
import type { Input } from './arguments.ts'
import { apart, type Plan, PROMPTS, VERDICTS } from './runs.ts'
import { Stopwatch } from './stopwatch.ts'
import { schemaOf } from './tool-schema.ts'

type Turn = Exchange['model'][number]
type Call = NonNullable<Turn['calls']>[number]
type Smaller<T> = (value: T) => Iterable<T>

const MAX_WAITING_MS = 5000
const MAX_WORDS = 40

/** Takes each smaller plan that still `fails`, until none does, `steps` have been tried or the handlers prove slow. */
export async function shrink(
  start: Plan,
  config: LoadedConfig,
  fails: (plan: Plan) => Promise<boolean>,
  steps: number,
): Promise<Plan> {
  const tried = new Set([JSON.stringify(start)])
  const stopwatch = new Stopwatch()
  let plan = start
  // Coarse moves come first, and each starts again from its first candidate after a success.
  const moves: Smaller<Plan>[] = [
    (each) => without(each, 1),
    function* (each) {
      for (const key of ['together', 'down', 'waitMs', 'restart'] as const)
        yield each.map((one) => ({ ...one, [key]: undefined }))
      yield each.map((one) => ({ ...one, answers: [] }))
      const sessions = [...new Set(each.map(({ session }) => session))]
      yield each.map((one) => ({ ...one, session: `s${sessions.indexOf(one.session) + 1}` }))
    },
    alike,
    answeredEarlier,
    waitedLater,
    (each) => inEach(each, (exchange) => simplerExchange(exchange, config.samples)),
    (each) => inEach(each, (exchange) => inField(exchange, 'model', (turns) => inEach(turns, simplerTurn))),
    (each) => inEach(each, summed),
    (each) => inEach(each, simplerArguments),
  ]
  for (let round: Plan | undefined; round !== plan; ) {
    round = plan
    for (const move of moves) {
      for (let from: Plan | undefined; from !== plan; ) {
        from = plan
        const malformed = await countMalformed(from, config)
        for (const moved of move(from)) {
          const candidate = apart(moved)
          const key = JSON.stringify(candidate)
          if (tried.has(key) || (await countMalformed(candidate, config)) > malformed) continue
          if (tried.add(key).size > steps || stopwatch.waitingMs > MAX_WAITING_MS) return plan
          if (!(await stopwatch.time(() => fails(candidate)))) continue
          plan = candidate
          break
        }
      }
    }
  }
  return plan
}

const callsOf = (plan: Plan): Call[] => plan.flatMap(({ model }) => model.flatMap(({ calls = [] }) => calls))

/** Gives all calls to a tool the same arguments, and simplifies them together. A counter needs many calls. */
function* alike(plan: Plan): Iterable<Plan> {
  for (const [name, calls] of Map.groupBy(callsOf(plan), (call) => call.name)) {
    const first = calls[0]?.input ?? {}
    if (calls.length < 2) continue
    for (const input of [first, ...simplerJson(first)]) {
      const same = (call: Call) => (call.name === name ? ({ ...call, input } as Call) : call)
      yield plan.map((exchange) => ({
        ...exchange,
        model: exchange.model.map((turn) => ({ ...turn, calls: turn.calls?.map(same) })),
      }))
    }
  }
}

/** Two calls become one, with their numbers added up. A budget is as easily broken by one large amount as by ten. */
function* summed(exchange: Exchange): Iterable<Exchange> {
  const calls = exchange.model.flatMap(({ calls = [], times = 1 }) => Array.from({ length: times }, () => calls).flat())
  for (const [i, later] of calls.entries()) {
    const earlier = calls[i - 1]
    if (earlier?.name !== later.name) continue
    const sums = Object.entries(earlier.input ?? {}).flatMap(([key, value]) => {
      const other = later.input?.[key]
      return typeof value === 'number' && typeof other === 'number' ? [[key, value + other]] : []
    })
    if (sums.length === 0) continue
    const both = { ...earlier, input: { ...earlier.input, ...Object.fromEntries(sums) } }
    yield { ...exchange, model: calls.toSpliced(i - 1, 2, both).map((call) => ({ calls: [call] })) }
  }
}

/** A message may be there only for its answers to an earlier message's background call. */
function* answeredEarlier(plan: Plan): Iterable<Plan> {
  for (const [i, later] of plan.entries()) {
    const earlier = plan[i - 1]
    if (!earlier || earlier.session !== later.session || !later.answers.some(({ worker }) => worker)) continue
    yield plan.toSpliced(i - 1, 2, { ...earlier, answers: [...earlier.answers, ...later.answers] })
  }
}

/** A message may be there only for the time that passes before it. */
function* waitedLater(plan: Plan): Iterable<Plan> {
  for (const [i, later] of plan.entries()) {
    const waitMs = plan[i - 1]?.waitMs
    if (waitMs) yield plan.toSpliced(i - 1, 2, { ...later, waitMs: waitMs + (later.waitMs ?? 0) })
  }
}

async function countMalformed(plan: Plan, { tools }: LoadedConfig): Promise<number> {
  let count = 0
  for (const { name, input = {} } of callsOf(plan)) {
    const tool = tools?.find((each) => each.name === name)
    if (tool && !(await schemaOf(tool).tryParse(input))) count++
  }
  return count
}

/** Without all, each half, each quarter and so on. */
function* without<T>(items: readonly T[], least = 0): Iterable<T[]> {
  for (let size = items.length; size > 0; size = size > 1 ? Math.ceil(size / 2) : 0) {
    for (let at = 0; at < items.length; at += size) {
      const rest = items.toSpliced(at, size)
      if (rest.length >= least) yield rest
    }
  }
}

function* inEach<T>(items: readonly T[], smaller: Smaller<T>): Iterable<T[]> {
  for (const [i, item] of items.entries()) for (const next of smaller(item)) yield items.with(i, next)
}

function* inField<T, K extends keyof T>(holder: T, key: K, smaller: Smaller<NonNullable<T[K]>>): Iterable<T> {
  const value = holder[key]
  if (value !== undefined && value !== null) for (const next of smaller(value)) yield { ...holder, [key]: next }
}

function* simplerExchange(
  exchange: Exchange,
  { prompts = PROMPTS, results: samples = {} }: Samples = {},
): Iterable<Exchange> {
  yield* inField(exchange, 'model', (turns) => without(turns))
  yield* inField(exchange, 'answers', (answers) => without(answers))
  for (const key of ['together', 'down', 'waitMs', 'restart'] as const) yield { ...exchange, [key]: undefined }
  // A sampled result stays while its tool is called, since `ok` in its place could be a cause of its own.
  const called = callsOf([exchange]).map(({ name }) => name)
  yield {
    ...exchange,
    results: Object.fromEntries(Object.entries(exchange.results ?? {}).filter(([name]) => called.includes(name))),
  }
  for (const name of Object.keys(exchange.results ?? {})) {
    const { [name]: _, ...rest } = exchange.results ?? {}
    const returns = Object.hasOwn(samples, name) ? samples[name]?.[0] : undefined
    yield { ...exchange, results: returns === undefined ? rest : { ...rest, [name]: [{ returns } as ScriptedResult] } }
  }
  yield { ...exchange, prompt: prompts[0] as string }
  yield { ...exchange, judgeOtherwise: VERDICTS[0] }
  yield* inField(exchange, 'answers', (answers) => inEach(answers, simplerAnswer))
}

function* simplerAnswer(step: AnswerStep): Iterable<AnswerStep> {
  const { by, roles } = step
  yield { approve: true }
  if (by !== undefined) yield { approve: true, by, roles }
  if (by !== undefined) yield { ...step, by: undefined, roles: undefined }
}

function* simplerTurn(turn: Turn): Iterable<Turn> {
  yield* inField(turn, 'calls', (calls) => without(calls, 1))
  yield { ...turn, when: undefined }
  for (let times = 1; times < (turn.times ?? 1); times++) yield { ...turn, times: times > 1 ? times : undefined }
  yield* inField(turn, 'calls', (calls) => inEach<Call>(calls, (call) => [{ ...call, id: undefined }]))
}

function* simplerArguments(exchange: Exchange): Iterable<Exchange> {
  const inInput = (input: Input) => simplerJson(input) as Iterable<never>
  const inCall = (call: Call) => inField(call, 'input', inInput)
  yield* inField(exchange, 'model', (turns) =>
    inEach(turns, (turn) => inField(turn, 'calls', (calls) => inEach(calls, inCall))),
  )
  yield* inField(exchange, 'answers', (answers) => inEach(answers, (answer) => inField(answer, 'edit', inInput)))
}

/** Drops words, each with the separator on one side of it, so that `ls && rm x` still reads as two commands. */
function* shorterTexts(text: string): Iterable<string> {
  if (/\s\s|\t/.test(text)) yield text.replace(/\s+/g, ' ')
  const wordsFirst = text.match(/\w+\W*|\W+/g) ?? []
  const separatorsFirst = text.match(/\W*\w+|\W+/g) ?? []
  if (wordsFirst.length < 2 || wordsFirst.length > MAX_WORDS) return
  for (const rest of without(wordsFirst.slice(0, -1))) yield rest.join('') + wordsFirst.at(-1)
  for (const rest of without(separatorsFirst.slice(1))) yield separatorsFirst[0] + rest.join('')
  for (const { 0: word, index } of text.matchAll(/\w{3,}/g))
    yield `${text.slice(0, index)}a${text.slice(index + word.length)}`
}

function* simplerJson(value: Json): Iterable<Json> {
  if (Array.isArray(value)) {
    yield* without<Json>(value)
    yield* inEach<Json>(value, simplerJson)
  } else if (typeof value === 'object' && value !== null) {
    for (const rest of without(Object.entries(value))) yield Object.fromEntries(rest)
    for (const [key, item] of Object.entries(value))
      for (const next of simplerJson(item)) yield { ...value, [key]: next }
  } else if (typeof value === 'string' && value !== 'a') {
    yield 'a'
    yield* shorterTexts(value)
  } else if (typeof value === 'number' && value !== 1) {
    yield 1
    const whole = Math.trunc(value)
    if (whole !== value) yield whole
    for (let step = Math.trunc(whole / 2); step !== 0; step = Math.trunc(step / 2)) yield whole - step
  }
}
