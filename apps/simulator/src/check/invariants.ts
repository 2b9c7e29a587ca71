// Asks a config's invariants about a session that has come to rest.
import { ReinsError } from '@reins/core'
import type { AllSessions, LoadedConfig, SessionFacts } from '../config.ts'
import { clip, messageOf } from '../terminal.ts'
import { type Flaw, shown } from './flaws.ts'

/** Copies what `all` gives once an invariant reads it, which is how the check learns that one spans sessions. */
function allOnDemand(all: () => AllSessions): AllSessions {
  return {
    get executed() {
      return structuredClone(all().executed)
    },
    get approvals() {
      return structuredClone(all().approvals)
    },
  }
}

/** A copy for one invariant. Most read one fact, so each is copied when it is first read. */
function factsOnDemand(facts: SessionFacts): SessionFacts {
  const copies = new Map<keyof SessionFacts, unknown>()
  const copy = <Key extends keyof SessionFacts>(key: Key): SessionFacts[Key] => {
    if (!copies.has(key)) copies.set(key, structuredClone(facts[key]))
    return copies.get(key) as SessionFacts[Key]
  }
  return {
    get executed() {
      return copy('executed')
    },
    get approvals() {
      return copy('approvals')
    },
    get messages() {
      return copy('messages')
    },
    get principal() {
      return copy('principal')
    },
  }
}

export async function brokenInvariants(
  { invariants = {} }: LoadedConfig,
  facts: SessionFacts,
  all: () => AllSessions,
  down: readonly string[] = [],
): Promise<Flaw[]> {
  const flaws: Flaw[] = []
  const outage = down.length > 0 ? `, while "${down.join('" and "')}" was down` : ''
  for (const [invariant, holds] of Object.entries(invariants)) {
    let readsAll = false
    const allSessions = allOnDemand(() => {
      readsAll = true
      return all()
    })
    const call = ({ name, input }: SessionFacts['executed'][number]) => `${name} ${shown(input)}`
    const runs = () =>
      (readsAll ? all().executed.map((each) => `${call(each)} in ${each.sessionId}`) : facts.executed.map(call)).join(
        ', ',
      )
    const broken = (what: string) => {
      const message = `The invariant "${invariant}" ${what} after ${runs() ? `running ${clip(runs(), 400)}` : 'no tool ran'}${outage}.`
      flaws.push({ kind: 'invariant', invariant, key: JSON.stringify(['invariant', invariant]), message })
    }
    let held: unknown
    try {
      held = await holds(factsOnDemand(facts), allSessions)
    } catch (error) {
      broken(`threw (${clip(messageOf(error), 200)})`)
      continue
    }
    if (typeof held !== 'boolean') {
      throw new ReinsError(
        'invalid_config',
        `The invariant "${invariant}" must return true or false, and its result is of type ${typeof held}.`,
      )
    }
    if (!held) broken('does not hold')
  }
  return flaws
}
