// An approver can edit a call on every host. The adapters' own tests cover Zod, and each host's quirks.
import { confirm, proceed } from '@reins/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { asker, call, calls, onCall, pay, Rig } from '../../../apps/simulator/src/adapter-suite/rig.ts'
import { assertEnds, waiting } from '../../../apps/simulator/src/adapter-suite/stops.ts'
import { HOST_NAMES, hostByName } from '../../../apps/simulator/src/hosts/by-name.ts'

const asking = (name, terms) => onCall(name, (e) => (e.toolUse.name === 'pay' ? confirm('Pay?', terms) : proceed()))

async function rigOn(name) {
  const rig = new Rig(await hostByName(name), false)
  onTestFinished(() => expect(rig.close()).toEqual([]))
  return rig
}

async function editAsOffered(rig) {
  const [{ approval, inputSchema, whyNoEdit }] = (await rig.gate.inbox.list({ status: 'pending' })).calls
  expect([inputSchema, whyNoEdit]).toEqual([rig.tool('pay').inputSchema, undefined])
  return rig.decide(approval, true, { input: { amount: 2 } })
}

async function runsAsEdited(rig) {
  await editAsOffered(rig)
  await rig.restart()
  assertEnds(await rig.resume(), 'finished')
  rig.assertRan('pay 2')
}

describe.each(HOST_NAMES)('%s offers an edit', (name) => {
  test('of a paused call', async () => {
    const rig = await rigOn(name)
    rig.begin([calls(pay(1))], [asker])
    await rig.pause()
    await runsAsEdited(rig)
  })

  test("of a sub-agent's call, whose parent has another tool of that name", async () => {
    const rig = await rigOn(name)
    const tools = [{ ...rig.tool('look'), name: 'pay' }]
    const subAgents = [{ name: 'clerk', tools: [rig.tool('pay')] }]
    rig.begin([calls(call('clerk', { input: 'Settle it.' })), calls(pay(1))], [asker], { tools, subAgents })
    await rig.pause()
    await runsAsEdited(rig)
  })

  test('of a background call', async () => {
    const rig = await rigOn(name)
    rig.begin([calls(pay(1))], [asking('later', { background: true })])
    assertEnds(await rig.send(), 'finished')
    const { id } = await editAsOffered(rig)
    await rig.gate.outbox.run(id, [{ ...rig.tool('pay'), parse: (input) => input }])
    rig.assertRan('pay 2')
  })

  test('at a second question, with the schema that the tool has after a restart', async () => {
    const rig = await rigOn(name)
    const earlier = { ...rig.tool('pay'), inputSchema: { type: 'object', properties: {} } }
    rig.begin([calls(pay(1))], [asker, asking('code', { evaluate: () => true })], { tools: [earlier] })
    await rig.decide((await rig.pause())[0], true)
    await rig.restart(undefined, { tools: [rig.tool('pay')] })
    waiting(await rig.resume(), 1)
    await editAsOffered(rig)
  })
})
