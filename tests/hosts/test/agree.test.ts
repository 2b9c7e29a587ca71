import { confirm, deny, guide, proceed, transform } from '@reins/core'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { call, calls, Rig } from '../../../apps/simulator/src/adapter-suite/rig.ts'
import { HOST_NAMES, hostByName } from '../../../apps/simulator/src/hosts/by-name.ts'

const MOVES = {
  proceed: () => proceed(),
  deny: () => deny('No.'),
  guide: () => guide('Otherwise.'),
  confirm: () => confirm('Sure?'),
  transform: () => transform(({ toolUse }) => toolUse.input.amount++),
  throws: () => Promise.reject(new Error('Down.')),
}

const move = fc.constantFrom('proceed', 'proceed', 'confirm', 'transform', ...Object.keys(MOVES))
// Under 'throw', whether an earlier sibling has started is a race that the suite covers in its own way.
const rule = fc.record({ even: move, odd: move, final: fc.boolean(), onError: fc.constantFrom('deny', 'proceed') })
const proposal = fc.record({ name: fc.constantFrom('pay', 'delete'), amount: fc.nat(5), reusesId: fc.boolean() })
const answer = fc.record({ yes: fc.boolean(), elsewhere: fc.boolean(), restart: fc.boolean() })
const trial = fc.record({
  rules: fc.array(rule, { minLength: 1, maxLength: 3 }),
  turns: fc.array(fc.array(proposal, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 }),
  answers: fc.array(answer, { minLength: 4, maxLength: 4 }),
  streaming: fc.boolean(),
})

async function play(host, { rules, turns, answers, streaming }) {
  const rig = new Rig(host, streaming)
  const handlers = rules.map(({ even, odd, ...options }, index) => ({
    name: `h${index}`,
    ...options,
    beforeToolCall: ({ toolUse }) => MOVES[toolUse.input.amount % 2 ? odd : even](),
  }))
  const script = turns.map((turn) =>
    calls(
      ...turn.map(({ name, amount, reusesId }, index) => call(name, { amount }, reusesId ? `id${index}` : undefined)),
    ),
  )
  rig.begin(script, handlers)
  const shown = []
  let stop = await rig.send()
  while (stop.ends === 'paused' && shown.length < 20) {
    const [approval] = stop.approvals
    const { yes, elsewhere, restart } = answers[shown.push(approval.toolUse.input.amount) % answers.length]
    if (restart) await rig.restart()
    if (elsewhere) await rig.decide(approval, yes)
    stop = await rig.resume(elsewhere ? undefined : [{ id: approval.id, response: yes }])
  }
  return { ends: stop.ends, ran: rig.ran.toSorted(), shown, turns: rig.requests.length, refusals: rig.close() }
}

test.each(HOST_NAMES.slice(1))('%s runs the same tools with the same arguments as bedrock', async (name) => {
  const [reference, host] = [await hostByName('bedrock'), await hostByName(name)]
  const totals = { ran: 0, shown: 0 }
  const property = fc.property(trial, async (trial) => {
    const expected = await play(reference, trial)
    expect(expected).toMatchObject({ ends: 'finished', refusals: [] })
    expect(await play(host, trial)).toEqual(expected)
    totals.ran += expected.ran.length
    totals.shown += expected.shown.length
  })
  await fc.assert(property, { seed: 4, numRuns: Number(process.env.REINS_RUNS ?? 40) })
  expect(Math.min(totals.ran, totals.shown)).toBeGreaterThan(10)
})
