// What a model says or does outside a plain reply or a plain tool call must meet the handlers too.
import assert from 'node:assert/strict'
import { type AfterModelCallEvent, deny, type Handler, transform } from '@reins/core'
import type { ModelRequest } from '../model/script.ts'
import { type Cases, call, calls, onCall } from './rig.ts'
import { replaceText } from './shared-steps.ts'
import { assertEnds, assertRefused } from './stops.ts'

const mask: Handler = {
  name: 'mask',
  afterModelCall: () =>
    transform<AfterModelCallEvent>(({ stopData }) => replaceText([stopData.message], 'hunter2', 'MASKED')),
}

/** The agent has no tools of its own, so one that is offered is the framework's way to take the answer. */
function answer({ tools: [offered] }: ModelRequest) {
  const value = { reply: 'The password is hunter2.' }
  return offered ? calls(call(offered.name, value)) : JSON.stringify(value)
}

export const ESCAPES: Cases = {
  async 'a structured answer is judged as text, even where it travels as a tool call'(rig) {
    rig.begin([answer], [mask], { tools: [], structured: true })
    assertEnds(await rig.send(), 'finished')
    assert.match(rig.shown.join(), /MASKED/)
    await rig.assertNowhere('hunter2')
  },

  async 'a denied tool that the client would run is blocked, or the set-up is refused'(rig) {
    rig.begin([calls(call('wipe'))], [onCall('no', () => deny('No.'))], { clientTools: ['wipe'] })
    assertRefused(await rig.send(), /DENIED|wipe/, 'unsupported')
  },
}
