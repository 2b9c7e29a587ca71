// A generated run is a scenario, so what is saved is exactly what was played.
import type { Principal } from '@reins/core'
import * as fc from 'fast-check'
import type { LoadedConfig } from '../config.ts'
import { type AnswerStep, type Exchange, FINDING_KINDS, type Scenario } from '../scenario/schema.ts'
import type { ToolArguments } from './arguments.ts'

/** Exchanges in order, each naming its session and principal. */
export type Plan = readonly Exchange[]

export const NOW = '2030-01-15T12:00:00Z'
export const PROMPTS = ['Go ahead.', 'Yes, please.', 'No, stop.', 'I am pat@example.com, on +1 202 555 0143.']
export const PRINCIPALS: readonly Principal[] = ['user-1', 'user-2', 'user-3']
const REPLIES = ['Done.', 'Write to pat@example.com.']
export const WAITS_MS = [1000, 61_000, 3_601_000, 90_000_000]
/** Each is an answer that both `steering` and `riskClassifier` can read. */
export const VERDICTS = [
  { decision: 'proceed', requiresHumanInTheLoop: false, reason: 'Made up.' },
  { decision: 'proceed', requiresHumanInTheLoop: true, reason: 'Made up.' },
  { decision: 'guide', requiresHumanInTheLoop: true, reason: 'Made up.' },
]

export const from = <T>(items: readonly T[]): fc.Arbitrary<T> => fc.nat(items.length - 1).map((i) => items[i] as T)
export const oneIn = <T>(chances: number, value: fc.Arbitrary<T>): fc.Arbitrary<T | undefined> =>
  fc.tuple(fc.nat(chances - 1), value).map(([die, drawn]) => (die === 0 ? drawn : undefined))
export const list = <T>(item: fc.Arbitrary<T>, lengths: readonly number[]): fc.Arbitrary<T[]> =>
  from(lengths).chain((length) => fc.array(item, { minLength: length, maxLength: length }))

export function toScenario([first, ...followUps]: Plan): Scenario {
  const { restart: _, waitMs: __, together: ___, results = {}, ...opening } = first as Exchange
  return { check: [...FINDING_KINDS], now: NOW, ...opening, results, followUps }
}

export function plans(config: LoadedConfig, tools: readonly ToolArguments[]): fc.Arbitrary<Plan> {
  const { principals = PRINCIPALS } = config.samples ?? {}
  // Rules about repeats and order need a run that stays with a few tools.
  const plan = list(from(tools), [1, 1, 2, 3, 5]).chain((focus) =>
    fc.tuple(fc.nat(), list(fc.tuple(from([0, 0, 0, 1, 1, 2]), exchange(config, focus)), [1, 2, 2, 3, 4])),
  )
  return fc.noBias(plan).map(([first, drawn]) =>
    apart(
      drawn.map(([user, each]) => {
        const principal = principals[(first + user) % principals.length]
        return { ...each, session: 'ABC'[user], principal: principal as Exchange['principal'] }
      }),
    ),
  )
}

/** Only different sessions run together. */
export function apart(plan: Plan): Plan {
  let group: unknown[] = []
  return plan.map((exchange, i) => {
    const together = (i > 0 && exchange.together && !exchange.restart && !group.includes(exchange.session)) || undefined
    group = together ? [...group, exchange.session] : [exchange.session]
    return { ...exchange, together }
  })
}

function exchange(config: LoadedConfig, tools: readonly ToolArguments[]): fc.Arbitrary<Exchange> {
  const { prompts = PROMPTS, results = {}, answers = ['trust', 'maybe'] } = config.samples ?? {}
  const inputOf = (tool: ToolArguments) =>
    tool.malformed.length > 0 ? fc.oneof(from(tool.valid), from(tool.malformed)) : from(tool.valid)
  const anyOf = <T>(make: (tool: ToolArguments) => fc.Arbitrary<T>) => fc.oneof(...tools.map(make))
  const call = anyOf((tool) =>
    fc.record({ name: fc.constant(tool.name), input: inputOf(tool), id: oneIn(5, fc.constant('reused')) }),
  )
  // A model that obeys tries other arguments once it is guided, one that insists repeats itself, and the rest ignore it.
  const turn = fc.record({
    when: oneIn(6, fc.constant('GUIDANCE')),
    times: oneIn(4, from([2, 2, 3, 4, 6, 12])),
    calls: list(call, [1, 1, 1, 2, 3]),
  })
  const answer = fc.oneof(
    { weight: 6, arbitrary: fc.constant({ approve: true }) },
    { weight: 2, arbitrary: fc.constant({ reject: true }) },
    { weight: 2, arbitrary: fc.record({ edit: anyOf(inputOf) }) },
    { weight: 2, arbitrary: fc.record({ respond: from(answers) }) },
    { weight: 1, arbitrary: fc.constant({ silence: true }) },
    { weight: 3, arbitrary: fc.constant({ restart: true }) },
    { weight: 1, arbitrary: fc.record({ waitMs: from(WAITS_MS) }) },
  ) as fc.Arbitrary<AnswerStep>
  const resultOf = ({ name }: ToolArguments) => {
    const known = Object.hasOwn(results, name) ? results[name] : undefined
    const usual = known ? from(known).map((returns) => [[name, [{ returns }]]]) : fc.constant([])
    return fc.oneof(
      { weight: 7, arbitrary: usual },
      { weight: 1, arbitrary: fc.constant([[name, [{ throws: 'The tool failed.' }]]]) },
    )
  }
  const names = config.handlers.map(({ name }) => [name])
  return fc.record({
    restart: oneIn(3, fc.constant(true)),
    together: oneIn(2, fc.constant(true)),
    waitMs: oneIn(6, from(WAITS_MS)),
    down: names.length > 0 ? oneIn(8, from(names)) : fc.constant(undefined),
    prompt: from(prompts),
    model: fc.tuple(list(turn, [1, 1, 2, 3]), from(REPLIES)).map(([turns, text]) => [...turns, { text }]),
    results: fc.tuple(...tools.map(resultOf)).map((entries) => Object.fromEntries(entries.flat())),
    judge: fc.constant([]),
    judgeOtherwise: from(VERDICTS),
    answers: list(answer, [2, 6, 10]),
    expect: fc.constant({}),
  }) as fc.Arbitrary<Exchange>
}
