// The laws of evaluation, written as naively as possible. This file imports nothing, so it shares no mistake with core.

/** `transform` adds 1 to the amount. The last three fail: a throw, no action, and a Transform that edits and throws. */
export type Move = 'proceed' | 'deny' | 'guide' | 'confirm' | 'transform' | 'throw' | 'nothing' | 'broken-transform'

export interface Rule {
  readonly name: string
  readonly onError: 'throw' | 'deny' | 'proceed'
  readonly final: boolean
  readonly async: boolean
  /** What it does with an even amount and with an odd one, so that any Transform can change its mind. */
  readonly even: Move
  readonly odd: Move
}

export interface Call {
  readonly tool: string
  readonly amount: number
  /** What a person says, if asked. */
  readonly approve: boolean
}

/** One invocation, in which the model makes one call a turn. */
export interface Trial {
  readonly rules: readonly Rule[]
  readonly calls: readonly Call[]
  readonly maxGuides: number
  readonly maxBlockedTurns: number
}

/** What became of one call. */
export interface Fate {
  /** Each pass of each handler, with the amount it saw, up to any pause. */
  seen: string[]
  /** The amounts that a person was shown. */
  shown: number[]
  /** The amounts that the tool ran with. */
  ran: number[]
  /** What the model read. Where the wording is the gate's own, only the prefix. */
  told?: string
}

export interface History {
  readonly fates: Fate[]
  end: 'finished' | 'stopped' | 'failed'
}

export const moveOf = (rule: Rule, amount: number): Move => (amount % 2 ? rule.odd : rule.even)

type Judgement = { amount: number; stop?: string; verdicts: Map<Rule, Move> }

function judge(rules: readonly Rule[], proposed: number, seen: string[]): Judgement {
  const judgement: Judgement = { amount: proposed, verdicts: new Map() }
  const lastSaw = new Map<Rule, number>()
  const pass = (rule: Rule, replay: boolean): void => {
    if (judgement.stop) return
    seen.push(`${rule.name} ${replay ? 'saw again' : 'saw'} ${judgement.amount}`)
    let move = moveOf(rule, judgement.amount)
    if (replay && move.endsWith('transform')) move = 'proceed'
    if (move === 'throw' || move === 'nothing' || move === 'broken-transform') {
      if (rule.onError !== 'proceed') judgement.stop = rule.onError === 'deny' ? 'DENIED' : 'failed'
    } else judgement.verdicts.set(rule, move)
    if (move === 'deny') judgement.stop = `DENIED: ${rule.name} says no`
    if (move === 'transform') judgement.amount++
    lastSaw.set(rule, judgement.amount)
  }
  for (const rule of rules) pass(rule, false)
  for (const rule of rules) {
    const stale = lastSaw.get(rule) !== judgement.amount
    if (stale && (rule.final || judgement.verdicts.get(rule) === 'confirm')) pass(rule, true)
  }
  return judgement
}

export function expected({ rules, calls, maxGuides, maxBlockedTurns }: Trial): History {
  const fates: Fate[] = []
  const guided = new Map<string, number>()
  let blockedTurns = 0
  for (const { tool, amount: proposed, approve } of calls) {
    const fate: Fate = { seen: [], shown: [], ran: [] }
    fates.push(fate)
    const { amount, stop, verdicts } = judge(rules, proposed, fate.seen)
    if (stop === 'failed') return { fates, end: 'failed' }
    const guides = rules.filter((rule) => verdicts.get(rule) === 'guide')
    if (stop) fate.told = stop
    else if (guides.length) {
      const count = (guided.get(tool) ?? 0) + 1
      guided.set(tool, count)
      const feedback = guides.map(({ name }) => `[${name}] ${name} says fix it`).join('\n')
      fate.told = count > maxGuides ? 'DENIED' : `GUIDANCE: ${feedback}`
    } else {
      guided.delete(tool)
      if ([...verdicts.values()].includes('confirm')) fate.shown.push(amount)
      if (fate.shown.length && !approve) fate.told = 'CONFIRMATION_FAILED'
      else fate.ran.push(amount)
    }
    blockedTurns = fate.ran.length ? 0 : blockedTurns + 1
    if (blockedTurns < maxBlockedTurns) continue
    // The model is not called again, so it reads nothing about this call.
    delete fate.told
    return { fates, end: 'stopped' }
  }
  return { fates, end: 'finished' }
}
