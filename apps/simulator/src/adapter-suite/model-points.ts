import assert from 'node:assert/strict'
import {
  type AfterModelCallEvent,
  type BeforeInvocationEvent,
  type BeforeModelCallEvent,
  deny,
  guide,
  type Handler,
  proceed,
  transform,
} from '@reins/core'
import { asker, type Cases, calls, pay } from './rig.ts'
import { replaceText } from './shared-steps.ts'
import { assertEnds, waiting } from './stops.ts'

const SECRET = 'hush-4111'
const POINTS = ['beforeInvocation', 'beforeModelCall', 'afterModelCall'] as const

const mentions = (value: unknown, text: string): boolean => JSON.stringify(value).includes(text)

const onResponse = (afterModelCall: Handler['afterModelCall']): Handler => ({ name: 'check', afterModelCall })

export const MODEL_POINTS: Cases = {
  async 'denied input is not stored, and a harmless message passes after a restart'(rig) {
    rig.begin(
      [],
      [{ name: 'screen', beforeInvocation: (e) => (mentions(e.messages, SECRET) ? deny('No.') : proceed()) }],
    )
    assertEnds(await rig.send(`Use ${SECRET}.`), 'blocked', /DENIED: No\./)
    assert.equal(rig.requests.length, 0)
    await rig.restart()
    assertEnds(await rig.send('Hello.'), 'finished')
    assert.ok(!mentions([rig.requests, await rig.save()], SECRET), 'The denied input was kept.')
  },

  async 'a Guide before the invocation ends it with the feedback'(rig) {
    rig.begin([], [{ name: 'screen', beforeInvocation: () => guide('Say which order.') }])
    assertEnds(await rig.send(), 'blocked', /Say which order\./)
    assert.equal(rig.requests.length, 0)
  },

  async 'transformed input replaces the original, once'(rig) {
    let passes = 0
    const edit = ({ input }: BeforeInvocationEvent) => {
      passes++
      replaceText(input, SECRET, '[masked]')
    }
    rig.begin([calls(pay(1))], [{ name: 'mask', beforeInvocation: () => transform(edit) }, asker])
    const approvals = waiting(await rig.send(`Use ${SECRET}.`), 1)
    assert.equal(rig.told, 'Use [masked].')
    await rig.restart()
    assertEnds(await rig.resume(approvals.map(({ id }) => ({ id, response: true }))), 'finished')
    assert.equal(passes, 1)
    assertEnds(await rig.send('Thanks.'), 'finished')
    assert.ok(!mentions([rig.requests, await rig.save()], SECRET), 'The original input was kept.')
  },

  async 'a Deny before a model call ends the invocation, and the session goes on'(rig) {
    const once: Handler = { name: 'once', beforeModelCall: (e) => (e.usage ? deny('Enough.') : proceed()) }
    rig.begin([calls(pay(1))], [once])
    assertEnds(await rig.send(), 'blocked', /DENIED: Enough\./)
    assert.equal(rig.requests.length, 1)
    assertEnds(await rig.send('And now?'), 'finished')
    rig.assertRan('pay 1')
  },

  async 'feedback and edits before a model call change that request alone'(rig) {
    const edit = (event: BeforeModelCallEvent) => {
      replaceText(event.messages, 'Go.', 'Edited.')
      event.systemPrompt = `${event.systemPrompt} Be kind.`
    }
    const handlers: Handler[] = [
      { name: 'edit', beforeModelCall: () => transform(edit) },
      { name: 'hint', beforeModelCall: () => guide('Mind the rules.') },
    ]
    rig.begin([calls(pay(1))], handlers, { system: 'Be brief.' })
    assertEnds(await rig.send(), 'finished')
    assert.equal(rig.requests[0]?.told, 'Edited.\n[hint] Mind the rules.')
    assert.equal(rig.requests[1]?.system, 'Be brief. Be kind.')
    assert.match(rig.told, /pay ok.*\[hint\] Mind the rules\.$/s)
    await rig.restart([])
    assertEnds(await rig.send('Thanks.'), 'finished')
    const { messages, system } = rig.requests.at(-1) ?? {}
    assert.equal(system, 'Be brief.')
    assert.ok(mentions(messages, 'Go.') && !mentions(messages, 'Mind the rules'), JSON.stringify(messages))
  },

  async 'a denied response appears nowhere, and its calls do not run'(rig) {
    const check = onResponse((e) => (mentions(e.stopData.message, SECRET) ? deny('Unfit.') : proceed()))
    rig.begin([{ text: `It is ${SECRET}`, ...calls(pay(1)) }], [check])
    assertEnds(await rig.send(), 'blocked', /DENIED: Unfit\./)
    await rig.restart()
    assertEnds(await rig.send('Hello.'), 'finished')
    rig.assertRan()
    await rig.assertNowhere(SECRET)
  },

  async 'a guided response is dropped with its calls, and the model tries again'(rig) {
    const check = onResponse((e) => (mentions(e.stopData.message, SECRET) ? guide('Leave that out.') : proceed()))
    rig.begin([{ text: `It is ${SECRET}`, ...calls(pay(1)) }, calls(pay(2))], [check])
    assertEnds(await rig.send(), 'finished', /^Done\.$/)
    assert.match(rig.requests[1]?.told ?? '', /\[check\] Leave that out\.$/)
    rig.assertRan('pay 2')
    await rig.assertNowhere(SECRET)
  },

  async 'a handler that always guides the response ends the invocation'(rig) {
    rig.begin([], [onResponse(() => guide('Again.'))], { options: { maxGuides: 2 } })
    assertEnds(await rig.send(), 'blocked', /DENIED/)
    assert.equal(rig.requests.length, 3)
  },

  async 'an address that is split across chunks is redacted whole'(rig) {
    const edit = ({ stopData }: AfterModelCallEvent) => replaceText([stopData.message], /\S+@\S+/, '[email]')
    rig.begin([{ text: ['Write to hush-', '4111@exa', 'mple.com today.'] }], [onResponse(() => transform(edit))])
    assertEnds(await rig.send(), 'finished', /^Write to \[email\] today\.$/)
    assertEnds(await rig.send('Thanks.'), 'finished')
    for (const part of ['hush-', '4111@exa', 'mple.com today']) await rig.assertNowhere(part)
  },

  async 'arguments that are edited in the response are the ones that run and are kept'(rig) {
    const edit = ({ stopData }: AfterModelCallEvent) => {
      for (const block of stopData.message.content) if (block.type === 'toolUse') block.input = { amount: 7 }
    }
    rig.begin([calls(pay(9_876_543.25))], [onResponse(() => transform(edit))])
    assertEnds(await rig.send(), 'finished')
    rig.assertRan('pay 7')
    await rig.assertNowhere('9876543.25')
  },

  async 'text streams as it comes when no handler judges responses'(rig) {
    rig.begin([{ text: ['first-part ', 'second-part'] }], [asker])
    assertEnds(await rig.send(), 'finished', /^first-part second-part$/)
    const live = rig.shown.some((output) => output.includes('first-part') && !output.includes('second-part'))
    assert.ok(live || !rig.streaming, 'The chunks came joined.')
  },

  ...Object.fromEntries(
    POINTS.map((point): [string, Cases[string]] => [
      `a handler that throws at ${point} fails or blocks as its onError says`,
      async (rig) => {
        const broken = { name: 'broken', [point]: () => Promise.reject(new Error(SECRET)) }
        const turn = calls(pay(1))
        rig.begin(point === 'afterModelCall' ? [turn, turn] : [], [broken])
        assertEnds(await rig.send(), 'failed', /broken/)
        await rig.restart([{ ...broken, onError: 'deny' }])
        assertEnds(await rig.send(), 'blocked', /DENIED/)
        await rig.restart([{ ...broken, onError: 'proceed' }])
        assertEnds(await rig.send(), 'finished')
        rig.assertRan()
        assert.ok(!mentions(rig.requests, SECRET), 'The model read the exception.')
      },
    ]),
  ),
}
