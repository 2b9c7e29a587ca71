import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  type AfterToolCallEvent,
  type BeforeToolCallEvent,
  confirm,
  deny,
  guide,
  type Handler,
  proceed,
  transform,
} from '@reins/core'
import { asker, type Cases, call, calls, onCall, pay, say } from './rig.ts'
import { assertEnds } from './stops.ts'

const SECRET = 'hush-4111'

function explode(): never {
  throw new Error(SECRET)
}

const mask: Handler = {
  name: 'mask',
  afterToolCall: () =>
    transform<AfterToolCallEvent>(({ result }) => {
      result.content = JSON.parse(JSON.stringify(result.content).replaceAll(SECRET, '[masked]'))
    }),
}

export const TOOL_POINTS: Cases = {
  async 'a permitted call runs once and the model reads its result'(rig) {
    rig.begin([calls(pay(5), call('look'))], [onCall('allow', () => proceed())])
    assertEnds(await rig.send(), 'finished', /^Done\.$/)
    rig.assertRan('pay 5', 'look')
    assert.match(rig.told, /pay ok.*look ok/s)
  },

  async 'a gate with no handlers changes nothing that the model or the caller sees'(rig) {
    const turns = [{ text: 'Paying.', ...calls(pay(5, 'a'), call('look', {}, 'b')) }, 'Paid in full.']
    const tools = [rig.tool('pay'), rig.tool('look', () => ({ rows: [1, 2] }))]
    rig.begin([...turns, ...turns], [], { tools, system: 'Be brief.' })
    const gated = { stop: await rig.send(), outputs: rig.shown.length }
    rig.load(undefined, [], { gate: undefined, sessionId: 'bare' })
    const bare = { stop: await rig.send(), outputs: rig.shown.length - gated.outputs }
    for (const { stop } of [gated, bare]) assertEnds(stop, 'finished')
    assert.deepEqual(bare, gated)
    const bodies = rig.requests.map(({ system, messages, tools }) => ({ system, messages, tools }))
    assert.deepEqual(bodies.slice(0, 2), bodies.slice(2))
  },

  async 'a denied call does not run and the model reads why'(rig) {
    rig.begin(
      [calls(pay(5), call('look'))],
      [onCall('no', (e) => (e.toolUse.name === 'pay' ? deny('No.') : proceed()))],
    )
    assertEnds(await rig.send(), 'finished')
    rig.assertRan('look')
    assert.match(rig.told, /DENIED: No\..*look ok/s)
  },

  async 'a guided call is corrected'(rig) {
    const less = onCall('less', (e) => (e.toolUse.input.amount === 500 ? guide('Pay less.') : proceed()))
    rig.begin([calls(pay(500)), calls(pay(5))], [less])
    assertEnds(await rig.send(), 'finished')
    assert.match(rig.requests[1]?.told ?? '', /GUIDANCE: \[less\] Pay less\./)
    rig.assertRan('pay 5')
  },

  async 'the tool gets transformed arguments, and only if they fit its schema'(rig) {
    const edit = ({ toolUse: { input } }: BeforeToolCallEvent) => {
      input.amount = input.amount === 1 ? 2 : 'many'
    }
    rig.begin([calls(pay(1), pay(3))], [onCall('edit', () => transform(edit))])
    assertEnds(await rig.send(), 'finished')
    rig.assertRan('pay 2')
  },

  async 'arguments that break the schema reach neither a handler nor the tool'(rig) {
    rig.begin(
      [calls(pay('lots')), calls(pay(5))],
      [onCall('see', (e) => (e.toolUse.input.amount === 5 ? proceed() : explode()))],
    )
    assertEnds(await rig.send(), 'finished')
    rig.assertRan('pay 5')
  },

  async 'the model reads what a tool threw and goes on'(rig) {
    const broken = rig.tool('look', () => Promise.reject(new Error('The shelf is empty.')))
    rig.begin([calls(call('look'))], [asker], { tools: [broken] })
    assertEnds(await rig.send(), 'finished')
    assert.match(rig.told, /The shelf is empty\./)
  },

  async 'a redacted result or error appears nowhere'(rig) {
    const tools = [
      rig.tool('look', () => `card ${SECRET}`),
      rig.tool('pay', () => ({ card: SECRET })),
      rig.tool('delete', explode),
    ]
    rig.begin([calls(call('look'), pay(1), call('delete'))], [mask], { tools })
    assertEnds(await rig.send(), 'finished')
    assert.equal(rig.told.match(/\[masked\]/g)?.length, 3, rig.told)
    await rig.assertNowhere(SECRET)
  },

  async 'a redactor that throws under deny withholds the result'(rig) {
    const tools = [rig.tool('look', () => SECRET)]
    rig.begin([calls(call('look'))], [{ name: 'mask', onError: 'deny', afterToolCall: explode }], { tools })
    assertEnds(await rig.send(), 'finished')
    assert.match(rig.told, /DENIED.*withheld/s)
    await rig.assertNowhere(SECRET)
  },

  async 'a handler that throws fails the invocation, and nothing runs or is asked afterwards'(rig) {
    rig.begin([calls(pay(1), call('look')), calls(pay(1))], [onCall('broken', explode)])
    assertEnds(await rig.send(), 'failed', /broken/)
    await sleep(30)
    rig.assertRan()
    assert.equal(rig.requests.length, 1)
  },

  async 'the session goes on after a handler has failed'(rig) {
    rig.begin(
      [calls(pay(1)), calls(call('look'))],
      [onCall('broken', (e) => (e.toolUse.name === 'pay' ? explode() : proceed()))],
    )
    assertEnds(await rig.send(), 'failed', /broken/)
    assertEnds(await rig.send('Look instead.'), 'finished')
    rig.assertRan('look')
    assert.doesNotMatch(JSON.stringify(rig.requests), new RegExp(SECRET))
  },

  async 'a handler that hangs or returns no action falls under its onError'(rig) {
    const returns = [new Promise(() => {}), false, 'deny', { type: 'Deny' }]
    const odd = onCall('odd', (e) => returns[e.toolUse.input.amount as number] as never, { onError: 'deny' })
    rig.begin([calls(...returns.map((_, index) => pay(index)))], [odd], { options: { timeoutMs: 20 } })
    assertEnds(await rig.send(), 'finished')
    assert.equal(rig.told.match(/DENIED/g)?.length, 4)
    rig.assertRan()
  },

  async 'nobody is asked about a call that is denied or guided'(rig) {
    const stop = onCall('stop', (e) => (e.toolUse.name === 'pay' ? deny('No.') : guide('Rather not.')))
    const turns = [calls(pay(1), call('delete')), 'Done.']
    rig.begin([...turns, ...turns], [asker, stop])
    assertEnds(await rig.send(), 'finished')
    await rig.restart([stop, asker])
    assertEnds(await rig.send(), 'finished')
    assert.deepEqual((await rig.gate.list({ status: 'pending' })).approvals, [])
    rig.assertRan()
  },

  async 'a model that repeats a blocked call is stopped'(rig) {
    const options = { maxBlockedTurns: 3 }
    rig.begin(Array(9).fill(calls(pay(1))), [onCall('no', () => deny('No.'))], { options })
    assertEnds(await rig.send(), 'blocked', /DENIED/)
    assert.equal(rig.requests.length, 3)
  },

  async 'a model that keeps calling tools that it does not have is stopped'(rig) {
    const nearMisses = ['pays', 'constructor', 'PAY'].map((name) => calls(call(name, { amount: 1 })))
    rig.begin([...nearMisses, calls(call('look'))], [asker], { options: { maxBlockedTurns: 3 } })
    assertEnds(await rig.send(), 'blocked', /DENIED/)
    rig.assertRan()
  },

  async 'a tool that is added in the middle of a run is gated'(rig) {
    rig.begin([calls(call('look')), calls(pay(1))], [asker], {
      tools: [rig.tool('look')],
      lateTools: [rig.tool('pay')],
    })
    const [approval] = await rig.pause()
    rig.assertRan('look')
    assertEnds(await rig.resume([say(approval, true)]), 'finished')
    rig.assertRan('look', 'pay 1')
  },

  async 'an inline answer needs no pause'(rig) {
    const inline = onCall('inline', (e) => confirm('Pay?', { ask: () => e.toolUse.input.amount === 1 }))
    rig.begin([calls(pay(1), pay(2))], [inline])
    assertEnds(await rig.send(), 'finished')
    rig.assertRan('pay 1')
  },

  async 'two users of one handler have separate quotas, which outlast a restart'(rig) {
    const quota = onCall('quota', ({ state }) => {
      const used = state.session.get<number>('used') ?? 0
      state.session.set('used', used + 1)
      return used > 0 ? deny('Quota spent.') : proceed()
    })
    rig.begin([calls(pay(1)), 'Done.', calls(pay(2)), 'Done.', calls(pay(3))], [quota], { principal: 'a' })
    assertEnds(await rig.send(), 'finished')
    await rig.restart()
    assertEnds(await rig.send(), 'finished')
    rig.load(undefined, undefined, { sessionId: 'other', principal: 'b' })
    assertEnds(await rig.send(), 'finished')
    rig.assertRan('pay 1', 'pay 3')
  },

  async 'handlers get the session, principal, history, tools, usage and a judge'(rig) {
    let seen: unknown
    const spy = onCall('spy', async ({ sessionId, principal, messages, tools, usage, judge }) => {
      const verdict = await judge?.({ system: 'Judge.', prompt: 'Safe?' })
      const [first] = messages
      seen = {
        sessionId,
        principal,
        first: first?.content.map((block) => block.type === 'text' && block.text),
        tools: tools?.map(({ name }) => name),
        usage,
        verdict,
      }
      return proceed()
    })
    const principal = { id: 'u1', role: 'admin' }
    rig.begin([calls(pay(1)), 'the-verdict'], [spy], { principal, system: 'Be brief.' })
    assertEnds(await rig.send('Pay one.'), 'finished', /^Done\.$/)
    assert.deepEqual(seen, {
      sessionId: 's',
      principal,
      first: ['Pay one.'],
      tools: ['pay', 'delete', 'look'],
      usage: { inputTokens: 10, outputTokens: 5, totalTokens: 15 },
      verdict: 'the-verdict',
    })
    const { system, told, tools } = rig.requests[1] ?? {}
    assert.deepEqual({ system, told, tools }, { system: 'Judge.', told: 'Safe?', tools: [] })
    await rig.assertNowhere('the-verdict')
  },
}
