// What a seed decides before anything runs. Each plan leaves most features out, so that the rest meet each other often.
import type { ToolUse } from '../../src/index.ts'
import type { Random } from './random.ts'
import type { Release, Rule } from './rules.ts'
import type { Schema } from './schema.ts'

/** `clerk` runs a sub-agent, and `close` asks a question from inside the tool. The others differ only in their rules. */
const TOOLS = ['pay', 'pay', 'pay', 'refund', 'lookup', 'fetch', 'send', 'clerk', 'clerk', 'close']
const CHORES = ['inbox', 'cancel', 'reconcile', 'revoke', 'prune', 'forget'] as const
const REPLIES = ['no', 'wrong code', 'edit', 'edit', 'bad edit', 'change of mind', 'silence'] as const

export const PRINCIPAL = 'user'

export type Chore = (typeof CHORES)[number]
export type Reply = (typeof REPLIES)[number] | 'yes'

export interface PlannedCall {
  readonly use: ToolUse
  readonly throws: boolean
  readonly children: readonly PlannedCall[]
}

export interface Conversation {
  readonly sessionId: string
  readonly invocationId: string
  readonly startsAt: number
  /** It begins with `beforeInvocation`, which cancels what the session's other conversations left waiting. */
  readonly newMessage: boolean
  readonly turns: readonly (readonly PlannedCall[])[]
}

export interface Plan {
  /** A second release is deployed part of the way through. */
  readonly releases: readonly Release[]
  readonly conversations: readonly Conversation[]
  readonly processes: number
  readonly hostStyle: 'together' | 'one by one' | 'review first'
  readonly resumesById: boolean
  readonly latencyMs: readonly [least: number, most: number]
  /** For each store operation, each step of a process and each presentation of a turn. */
  readonly chances: { readonly storeFault: number; readonly crash: number; readonly race: number }
  readonly approvalTtlMs?: number
  readonly answerTtlMs?: number
  readonly replies: readonly Reply[]
  readonly chores: readonly Chore[]
  /** When the faults stop, everyone stays away until each open question has long expired. */
  readonly holiday: boolean
}

/** A core without `gate.forget` is not `current`: it also lacks `once` and `answerTtlMs`. */
export function generatePlan(random: Random, current: boolean): Plan {
  if (random.chance(0.003)) return busySession(random)
  const tools = Array.from({ length: random.between(1, 3) }, () => random.pick(TOOLS))
  if (tools.includes('clerk')) tools.push('pay')
  if (tools.includes('fetch') || tools.includes('send')) tools.push('fetch', 'send')
  const release = { rules: generateRules(random, tools, current), schema: generateSchema(random) }
  const chores = CHORES.filter((chore) => random.chance(0.3) && (current || chore !== 'forget'))
  const plan: Plan = {
    releases: random.chance(0.25) ? [release, nextRelease(random, release, tools)] : [release],
    conversations: generateConversations(random, tools, random.pick([1, 1, 1, 2, 2, 3])),
    processes: random.between(1, 3),
    hostStyle: random.pick(['together', 'together', 'one by one', 'review first']),
    resumesById: random.chance(0.3),
    latencyMs: [1, random.pick([2, 6, 15])],
    chances: {
      storeFault: random.pick([0, 0, 0.02, 0.08, 0.25]),
      crash: random.pick([0, 0, 0.004, 0.02]),
      race: random.pick([0, 0, 0.2, 0.6]),
    },
    approvalTtlMs: random.chance(0.15) ? random.between(30, 400) : undefined,
    answerTtlMs: current && random.chance(0.15) ? random.between(20, 300) : undefined,
    replies: ['yes', 'yes', ...REPLIES.filter(() => random.chance(0.3))],
    chores: chores.flatMap((chore) => Array(random.between(1, chore === 'forget' ? 1 : 3)).fill(chore)),
    holiday: false,
  }
  if (random.chance(0.04)) return { ...plan, holiday: true, approvalTtlMs: 20_000, replies: ['yes', 'silence'] }
  return random.chance(0.04) ? withRevokedTrust(random, plan) : plan
}

/** Chance alone seldom puts a revocation between two calls that were both answered with trust, and a third after it. */
function withRevokedTrust(random: Random, plan: Plan): Plan {
  const manager: Rule = { kind: 'ask', name: 'manager', tools: ['pay'], above: 0, style: 'trust' }
  const others = plan.releases[0].rules.filter(({ kind }) => kind !== 'ask')
  const conversations = generateConversations(random, ['pay'], 3).map((conversation, index) => ({
    ...conversation,
    startsAt: index < 2 ? 0 : random.between(200, 600),
  }))
  const releases = [{ ...plan.releases[0], rules: [manager, ...others] }]
  return { ...plan, releases, conversations, chores: [...plan.chores, 'revoke', 'revoke', 'revoke'] }
}

function generateRules(random: Random, tools: string[], current: boolean): Rule[] {
  const rules: Rule[] = []
  const maybe = (chance: number, rule: Rule) => {
    if (random.chance(chance)) rules.push({ ...rule, final: random.chance(0.3), slow: random.chance(0.15) })
  }
  const some = () => [...new Set(['pay', random.pick(tools)])]
  const above = () => random.pick([0, 0, 100])
  const style = random.pick(['plain', 'custom', 'interrupt'] as const)
  const per = random.pick(['session', 'session', 'invocation'] as const)
  maybe(0.9, { kind: 'ask', name: 'manager', tools: some(), above: above(), style: random.pick(['plain', 'trust']) })
  maybe(0.25, { kind: 'ask', name: 'finance', tools: some(), above: above(), style })
  maybe(0.3, { kind: 'refuse', name: 'cap', tools, above: 1000, style: random.pick(['deny', 'guide', 'throw']) })
  maybe(0.4, { kind: 'limit', name: 'limit', tools: some(), max: random.between(1, 4), per })
  maybe(tools.includes('send') ? 1 : 0, { kind: 'taint', name: 'taint' })
  maybe(current && tools.includes('refund') ? 1 : 0, { kind: 'once', name: 'once', tools: ['refund'] })
  maybe(0.25, { kind: 'add fee', name: 'fee' })
  maybe(0.3, { kind: 'add key', name: 'key' })
  maybe(0.4, { kind: 'hide secrets', name: 'hide', style: random.pick(['redact', 'redact', 'deny', 'throw']) })
  maybe(0.2, { kind: 'tally', name: 'tally' })
  return random.shuffled(rules)
}

function generateSchema(random: Random): Schema | undefined {
  if (random.chance(0.15)) return undefined
  return { max: 10_000, style: random.pick(['parse', 'safeParse', 'standard']) }
}

function nextRelease(random: Random, release: Release, tools: string[]): Release {
  const { rules, schema } = release
  const adding = (rule: Rule) => ({ ...release, rules: rules.toSpliced(random.between(0, rules.length), 0, rule) })
  const removed = random.pick(['manager', 'finance'])
  const newRule = { tools: [random.pick(tools)], above: random.pick([0, 100]) }
  return random.pick([
    adding({ kind: 'ask', name: 'auditor', style: 'plain', ...newRule }),
    adding({ kind: 'refuse', name: 'ban', style: 'deny', ...newRule }),
    { ...release, rules: rules.filter(({ name }) => name !== removed) },
    { ...release, schema: schema && { ...schema, max: 300 } },
    { ...release, removedTool: random.pick(tools) },
  ])
}

function generateConversations(random: Random, tools: string[], count: number): Conversation[] {
  let serial = 0
  function call(toolUseId: string, depth: number): PlannedCall {
    const picked = random.pick(tools)
    const name = picked === 'clerk' && depth >= random.pick([1, 1, 1, 2]) ? 'pay' : picked
    // Amounts stay clear of every threshold, so that a rule says the same before and after the fee is added.
    const input = { amount: random.pick([10, 500, 500]), memo: `private-${++serial}` }
    const oddity = random.fraction()
    if (oddity < 0.03) input.amount = 2000
    // The stray key makes the arguments look like a validator's verdict.
    else if (oddity < 0.06) Object.assign(input, { amount: 20_000, [random.pick(['success', 'issues'])]: 1 })
    const children = name === 'clerk' ? calls(toolUseId, depth + 1) : []
    return { use: { name, toolUseId, input }, throws: random.chance(0.1), children }
  }
  function calls(prefix: string, depth: number): PlannedCall[] {
    const size = random.pick(depth === 0 ? [1, 1, 2, 2, 3] : [1, 2])
    return ['a', 'b', 'c'].slice(0, size).map((letter) => call(prefix + letter, depth))
  }
  return Array.from({ length: count }, (_, index) => {
    const turns = [calls('', 0)]
    // Models reuse call ids, and sometimes repeat a whole call.
    if (random.chance(0.2)) turns.push(random.chance(0.5) ? turns[0].slice(0, 1) : calls('', 0))
    return {
      sessionId: random.chance(0.85) ? 's1' : 's2',
      invocationId: `i${index + 1}`,
      startsAt: random.between(0, index * 200),
      newMessage: random.chance(0.12),
      turns,
    }
  })
}

/** Dozens of conversations in one process count against one limit that none can reach, and nothing fails. */
function busySession(random: Random): Plan {
  const rules: Rule[] = [{ kind: 'limit', name: 'limit', tools: ['lookup'], max: 1000, per: 'session' }]
  if (random.chance(0.5)) rules.push({ kind: 'tally', name: 'tally' })
  const use = { name: 'lookup', toolUseId: 'a', input: { amount: 10, memo: 'private' } }
  return {
    releases: [{ rules }],
    conversations: Array.from({ length: random.between(30, 60) }, (_, index) => ({
      sessionId: 's1',
      invocationId: `i${index + 1}`,
      startsAt: random.between(0, 20),
      newMessage: false,
      turns: [[{ use, throws: false, children: [] }]],
    })),
    processes: 1,
    hostStyle: 'together',
    resumesById: false,
    latencyMs: [15, 25],
    chances: { storeFault: 0, crash: 0, race: 0 },
    replies: ['yes'],
    chores: [],
    holiday: false,
  }
}
