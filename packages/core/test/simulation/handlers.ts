// Turns each rule into a real handler.
import type * as CoreModule from '../../src/index.ts'
import type { AfterToolCallEvent, BeforeToolCallEvent, Handler } from '../../src/index.ts'
import type { Attempt } from './history.ts'
import { API_KEY, applies, CODE, type Rule, type RuleOf, SECRET } from './rules.ts'

/** The build of core under test. */
export type Core = typeof CoreModule

/** The process that a handler lives in. */
interface Home {
  readonly core: Core
  readonly alive: boolean
  step(): Promise<void>
}

/** The host passes it along with each call. */
const attemptOf = (event: BeforeToolCallEvent | AfterToolCallEvent) => event.invocationState.attempt as Attempt

export function buildHandler(rule: Rule, process: Home): Handler {
  const after = rule.kind === 'hide secrets' || rule.kind === 'tally'
  const judge = (event) => (after ? judgeResult(rule, event, process) : judgeCall(rule, event, process))
  return {
    name: rule.name,
    final: rule.final,
    onError: 'style' in rule && rule.style === 'throw' ? 'deny' : 'throw',
    [after ? 'afterToolCall' : 'beforeToolCall']: rule.slow
      ? (event) => process.step().then(() => judge(event))
      : judge,
  }
}

function judgeCall(rule: Rule, event: BeforeToolCallEvent, process: Home) {
  const { deny, guide, proceed, transform } = process.core
  const { name, input } = event.toolUse
  const { call } = attemptOf(event)
  switch (rule.kind) {
    case 'ask':
      return event.asked || applies(rule, name, input) ? ask(rule, event, process) : proceed()
    case 'refuse':
      if (!applies(rule, name, input)) return proceed()
      call.refusedBy.add(rule.name)
      if (rule.style === 'throw') throw new Error(`${SECRET}_exception`)
      return rule.style === 'guide' ? guide(rule.name) : deny(rule.name)
    case 'limit': {
      if (!rule.tools.includes(name)) return proceed()
      const used = event.state[rule.per].get<number>('used') ?? 0
      if (used >= rule.max) {
        call.foundLimitFullAt = Math.min(call.foundLimitFullAt, event.now())
        return deny(rule.name)
      }
      event.state[rule.per].set('used', used + 1)
      call.counted = true
      return proceed()
    }
    case 'taint':
      if (name === 'fetch') event.state.session.set('tainted', true)
      if (name !== 'send' || !event.state.session.get('tainted')) return proceed()
      call.refusedBy.add(rule.name)
      return deny(rule.name)
    case 'once':
      return proceed({ once: rule.tools.includes(name) })
    case 'add fee':
      return transform<BeforeToolCallEvent>(({ toolUse }) => {
        toolUse.input.amount = Number(toolUse.input.amount) + 1
      })
    case 'add key':
      return transform<BeforeToolCallEvent>(({ toolUse }) => {
        toolUse.input.apiKey = API_KEY
      })
  }
}

function ask(rule: RuleOf<'ask'>, event: BeforeToolCallEvent, process: Home) {
  const { confirm, deny, proceed } = process.core
  const prompt = `${rule.name}?`
  switch (rule.style) {
    case 'plain':
      return confirm(prompt)
    case 'custom':
      return confirm(prompt, { evaluate: (response) => response === CODE })
    case 'interrupt':
      return event.interrupt({ name: 'code' }) === CODE ? proceed() : deny(rule.name)
    case 'trust':
      if (event.asked) return confirm(prompt, { trust: {} })
      return event.trusted().then((trusted) => (trusted ? proceed() : confirm(prompt, { trust: {} })))
  }
}

function judgeResult(rule: Rule, event: AfterToolCallEvent, process: Home) {
  const { deny, proceed, transform } = process.core
  if (process.alive) attemptOf(event).resultJudgedBy.push(rule.name)
  if (rule.kind !== 'hide secrets') {
    event.state.session.set('results', (event.state.session.get<number>('results') ?? 0) + 1)
    return proceed()
  }
  const text = JSON.stringify(event.result.content)
  if (!text.includes(SECRET)) return proceed()
  if (rule.style === 'throw') throw new Error(text)
  if (rule.style === 'deny') return deny(rule.name)
  return transform<AfterToolCallEvent>(({ result }) => {
    result.content = JSON.parse(JSON.stringify(result.content).replaceAll(SECRET, 'hidden'))
  })
}
