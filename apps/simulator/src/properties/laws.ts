import * as fc from 'fast-check'
import type { Fate, Move, Rule, Trial } from './reference.ts'

export interface Law {
  readonly name: string
  readonly trials: fc.Arbitrary<Trial>
  /** The parts of each call's fate that must match the reference. How the invocation ends always must. */
  readonly compares: readonly (keyof Fate)[]
}

const UNLIMITED = fc.constant(Number.POSITIVE_INFINITY)

/** Moves may repeat, to come up more often. */
function trials(moves: readonly Move[], limit: fc.Arbitrary<number> = UNLIMITED): fc.Arbitrary<Trial> {
  const move = fc.constantFrom<Move>('proceed', ...moves)
  const onError = fc.constantFrom<Rule['onError']>('throw', 'deny', 'proceed')
  const rule = fc
    .record({ onError, final: fc.boolean(), async: fc.boolean(), even: move, odd: move })
    // A final handler that objects to its own edit does so only on resume, which these laws leave out.
    .map((rule) => ({ ...rule, final: rule.final && (rule.even === 'transform') === (rule.odd === 'transform') }))
  const call = fc.record({ tool: fc.constantFrom('pay', 'send'), amount: fc.nat(9), approve: fc.boolean() })
  const limited = limit !== UNLIMITED
  return fc.record({
    rules: fc
      .array(rule, { maxLength: limited ? 3 : 5 })
      .map((rules) => rules.map((rule, index) => ({ name: `h${index + 1}`, ...rule }))),
    calls: fc.array(call, { minLength: 1, maxLength: limited ? 10 : 3 }),
    maxGuides: limit,
    maxBlockedTurns: limit.map((turns) => 2 * turns),
  })
}

export const LAWS: readonly Law[] = [
  {
    name: 'the first Deny ends evaluation',
    trials: trials(['proceed', 'deny', 'guide', 'confirm']),
    compares: ['seen', 'told', 'ran'],
  },
  {
    name: 'Guides are joined in order',
    trials: trials(['guide', 'guide', 'transform']),
    compares: ['seen', 'told'],
  },
  {
    name: 'retry limits end every loop',
    trials: trials(['proceed', 'guide', 'guide', 'guide', 'deny', 'confirm'], fc.integer({ min: 1, max: 3 })),
    compares: ['told', 'ran'],
  },
  {
    name: 'Deny outranks Guide outranks Confirm',
    trials: trials(['deny', 'guide', 'confirm', 'confirm', 'transform']),
    compares: ['told', 'shown', 'ran'],
  },
  {
    name: 'what was judged and shown is what runs',
    trials: trials(['transform', 'transform', 'transform', 'confirm', 'confirm', 'deny']),
    compares: ['seen', 'shown', 'ran'],
  },
  {
    name: 'a failing handler gets its onError',
    trials: trials(['throw', 'nothing', 'broken-transform', 'transform', 'transform', 'confirm', 'guide']),
    compares: ['seen', 'told', 'shown', 'ran'],
  },
  {
    name: 'permitted calls run, once',
    trials: trials(['transform', 'confirm']),
    compares: ['ran'],
  },
]
