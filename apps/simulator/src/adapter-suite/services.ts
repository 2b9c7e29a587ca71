// What real stores, schemas and model families demand.
import assert from 'node:assert/strict'
import { type BeforeInvocationEvent, guide, type Handler, proceed, transform } from '@reins/core'
import { asker, type Cases, call, calls, pay, say } from './rig.ts'
import { delegate, replaceText, withClerk } from './shared-steps.ts'
import { assertEnds, assertTold, waiting } from './stops.ts'

const LLAMA = 'us.meta.llama3-3-70b-instruct-v1:0'

const shout: Handler = {
  name: 'shout',
  beforeInvocation: () => transform<BeforeInvocationEvent>(({ input }) => replaceText(input, /$/, '!')),
}

export const SERVICES: Cases = {
  async 'a store that loses every acknowledgement changes nothing'(rig) {
    rig.losesAcknowledgement = () => true
    rig.begin([delegate(), calls(pay(1)), 'Paid.'], [shout, asker], withClerk(rig))
    const [approval] = await rig.pause()
    await rig.restart()
    assertTold(await rig.resume([say(approval, true)]), /Paid\./)
    assertEnds(await rig.send('Thanks.'), 'finished')
    rig.assertRan('pay 1')
  },

  async 'what is written for a message and its approved call does not grow with the conversation'(rig) {
    const amounts = Array.from({ length: 16 }, (_, index) => 10 + index)
    const tools = [rig.tool('pay', () => 'Paid. '.repeat(200))]
    rig.begin(
      amounts.flatMap((amount) => [calls(pay(amount)), 'Done.']),
      [shout, asker],
      { tools },
    )
    const totals: number[] = []
    for (const amount of amounts) {
      const [approval] = waiting(await rig.send(`Pay ${amount}. ${'Please. '.repeat(100)}`), 1)
      assertEnds(await rig.resume([say(approval, true)]), 'finished')
      totals.push(rig.written)
    }
    const during = (first: number, last: number): number => Number(totals[last]) - Number(totals[first])
    assert.ok(
      during(11, 15) < 1.25 * during(3, 7),
      `Four early calls wrote ${during(3, 7)}, and four late ones ${during(11, 15)}.`,
    )
  },

  async 'a schema with annotations that a strict validator would refuse lets its call run'(rig) {
    const properties = {
      amount: { type: 'number', format: 'double', examples: [5] },
      note: { type: 'string', format: 'memo' },
    }
    const inputSchema = { $schema: 'http://json-schema.org/draft-07/schema#', type: 'object', properties }
    rig.begin([calls(call('pay', { amount: 5, note: 'Rent' }))], [asker], {
      tools: [{ ...rig.tool('pay'), inputSchema }],
    })
    assertTold(await rig.resume([say((await rig.pause())[0], true)]), /pay ok/)
  },

  async 'a model whose tool results must stand alone accepts feedback, and a message during a pause'(rig) {
    const brief: Handler = {
      name: 'brief',
      beforeModelCall: ({ messages }) => (messages.length > 1 ? guide('Be brief.') : proceed()),
    }
    rig.begin([calls(call('look')), calls(pay(1))], [brief, asker], { modelId: LLAMA })
    await rig.pause()
    for (const message of ['Never mind.', 'Hello?']) assertEnds(await rig.send(message), 'finished')
    assert.match(rig.read, /look ok.*CANCELLED.*Never mind.*Hello\?.*Be brief/)
  },
}
