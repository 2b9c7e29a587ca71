// Random histories of call, decide, edit, resume, crash, expire and cancel, with every store operation scheduled by
// fast-check and some writes dropped or left unacknowledged. Effects are counted in the tool.
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { confirm, createGate, memoryStore, proceed } from '../src/index.ts'
import { call, IDS, on, watched } from './harness.ts'

const CALLS = [0, 1]
const which = fc.constantFrom(...CALLS)
const command = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({ do: fc.constant('execute'), n: which, crashAt: fc.option(fc.nat(9), { freq: 2 }) }),
  },
  { weight: 4, arbitrary: fc.record({ do: fc.constantFrom('yes', 'yes', 'yes', 'edit', 'no'), n: which }) },
  { weight: 1, arbitrary: fc.record({ do: fc.constantFrom('cancel', 'expire'), n: which }) },
)
const history = fc.array(fc.array(command, { minLength: 1, maxLength: 5 }), { minLength: 2, maxLength: 6 })
const faults = fc.array(fc.constantFrom('ok', 'ok', 'ok', 'ok', 'ok', 'drop', 'unacknowledged'), { maxLength: 30 })

const handlers = [
  on('count', (e) => e.state.session.set('n', (e.state.session.get('n') ?? 0) + 1) ?? proceed()),
  on('ask', () => confirm('?')),
]

function ledgerHolds(makeStore) {
  return fc.asyncProperty(fc.scheduler(), history, faults, async (scheduler, batches, planned) => {
    const backend = makeStore()
    const left = [...planned]
    const model = CALLS.map(() => ({ runs: [], acknowledged: [], attempted: [] }))
    let now = 0
    const gateOn = (store) => createGate({ handlers, store, approvalTtlMs: 100, now: () => now })
    const execute = async (gate, n, alive = () => {}) => {
      const tool = async (input) => {
        model[n].runs.push(input.amount)
        await alive()
      }
      return (await gate.open(IDS)).execute(call('pay', { amount: n }), tool, { turn: 1, validate: () => true })
    }

    /** One process, which may die before any step and never take another. */
    function spawn({ crashAt = null }, work) {
      const died = Promise.withResolvers()
      let steps = 0
      const alive = () =>
        steps++ === crashAt ? new Promise(() => died.resolve()) : scheduler.schedule(Promise.resolve())
      const store = watched(backend, async (name, _, go) => {
        await alive()
        const fault = name === 'put' ? left.shift() : undefined
        const result = fault === 'drop' ? undefined : await go()
        if (fault === 'drop' || fault === 'unacknowledged') throw new Error(fault)
        return result
      })
      const finished = work(gateOn(store), alive).catch((error) => expect(error.code).toBeDefined())
      return Promise.race([finished, died.promise])
    }

    const perform = (step) =>
      spawn(step, async (gate, alive) => {
        const state = model[step.n]
        if (step.do === 'expire') now += 100
        else if (step.do === 'execute') {
          const outcome = await execute(gate, step.n, alive)
          state.id ??= outcome.approval?.id
        } else if (state.id && step.do === 'cancel') {
          state.mayBeCancelled = true
          await gate.cancel(state.id)
          state.cancelled = true
        } else if (state.id) {
          state.attempted.push(step.do)
          await gate.decide(state.id, {
            response: step.do !== 'no',
            by: 'x',
            input: step.do === 'edit' ? { amount: 99 } : undefined,
          })
          state.acknowledged.push(step.do)
        }
      })

    for (const batch of [CALLS.map((n) => ({ do: 'execute', n })), ...batches]) {
      await scheduler.waitFor(Promise.all(batch.map(perform)))
    }

    // The faults stop.
    for (const [n, state] of model.entries()) {
      const outcome = await execute(gateOn(backend), n)
      const answer = state.id && (await gateOn(backend).get(state.id)).answer
      const recorded = answer && (answer.input ? 'edit' : answer.response ? 'yes' : 'no')
      const approved = recorded === 'yes' || recorded === 'edit'
      expect(state.runs.length, 'runs at most once').toBeLessThanOrEqual(1)
      for (const given of state.acknowledged) expect(recorded, 'an acknowledged answer is kept').toBe(given)
      if (recorded) expect(state.attempted).toContain(recorded)
      if (!approved || state.cancelled) expect(state.runs, 'runs only when approved').toEqual([])
      for (const amount of state.runs) expect(amount, 'runs what was approved').toBe(recorded === 'edit' ? 99 : n)
      if (approved && !state.mayBeCancelled) expect(['done', 'in-doubt']).toContain(outcome.kind)
      if (outcome.kind === 'done') expect(state.runs).toHaveLength(1)
    }
  })
}

const SETTINGS = { seed: 20261225, numRuns: 400 }

test('an approved call runs at most once, and finishes or is in doubt once the faults stop', async () => {
  await fc.assert(ledgerHolds(memoryStore), SETTINGS)
})

test('the same property fails on a store without compare-and-swap', async () => {
  const lastWriteWins = () => {
    const store = memoryStore()
    const put = async (key, value, _, index) =>
      (await store.put(key, value, (await store.get(key))?.version, index)) ?? put(key, value, _, index)
    return watched(store, (name, args, go) => (name === 'put' ? put(...args) : go()))
  }
  await expect(fc.assert(ledgerHolds(lastWriteWins), { ...SETTINGS, endOnFailure: true })).rejects.toMatchObject({
    cause: { message: expect.stringMatching(/at most once|answer is kept|only when approved/) },
  })
})
