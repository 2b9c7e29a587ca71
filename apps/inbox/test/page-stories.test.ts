// What became of a call after its answer, in the terminal and on the page.
import { proceed } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { agents, cli } from './rig.ts'
import { served } from './tabs.ts'

const recordClosing = { name: 'record', beforeToolCall: ({ toolUse }) => proceed({ once: toolUse.name === 'close' }) }

const YES = { response: true, by: 'lead' }

/** Each `act` leaves one call in the store, and gives its id. */
const stories = [
  {
    name: 'an edit with a mistyped key',
    async act({ gate, pause }) {
      const call = await pause('refund', { amount: 50 }, 's1', ({ amount }) => ({ amount }))
      await gate.decide(call.id, { ...YES, input: { amount: 50, amuont: 5 } })
      return (await call.resume()).approval.id
    },
    view: 'Pending',
    terminal: /Bad edit +The last edit was not applied\. The tool does not take amuont/,
    page: /Asked again\. The last edit was not applied\. The tool does not take amuont/,
  },
  {
    name: 'an edit, as text',
    async act({ gate, pause }) {
      const call = await pause('refund', { amount: 50 })
      await gate.decide(call.id, { ...YES, input: { amount: '<b>5\u202e' } })
      await call.resume()
      return call.id
    },
    terminal: /Edited and approved by lead\n +Changed amount from 50 to "<b>5\\u202e"/,
    page: /Changed amount from 50 to <b>5U\+202E/,
  },
  {
    name: 'a result after "it did not run"',
    async act({ gate, pause }) {
      const call = await pause('refund', { amount: 50 })
      await gate.decide(call.id, YES)
      await call.resume(() => gate.reconcile(call.id, { by: 'auditor', ran: false }).then(() => 'paid'))
      return call.id
    },
    terminal: /process worker-1\n.*Reconciled by auditor: it did not run.* as not run, but it did run/s,
    page: /process worker-1.*Reconciled by auditor.* as not run, but it did run/s,
  },
  {
    name: 'an answer that lapsed',
    async act({ gate, pause }, clock) {
      const call = await pause('refund', { amount: 50 })
      await gate.decide(call.id, YES)
      clock.behindMs = 0
      await call.resume()
      return call.id
    },
    terminal: /Status +expired.*Approved by lead.*expired before the call started/s,
    page: /Approved by lead.*The answer lapsed before the agent resumed/s,
  },
  {
    name: 'a call that nobody was asked about',
    async act({ gate, pause }) {
      await pause('close', { account: 7 })
      return (await gate.list({ status: 'ended' })).approvals[0].id
    },
    terminal: /Proposed by the model\n.*Started by the process worker-1/,
    page: /Proposed.*process worker-1.*The call ran/s,
  },
]

describe.each(stories)('$name', (story) => {
  async function actOut(setUp) {
    const clock = { behindMs: 7_200_000 }
    const now = () => Date.now() - clock.behindMs
    const side = await setUp({ handlers: [recordClosing], processName: 'worker-1', answerTtlMs: 3_600_000, now })
    return { ...side, id: await story.act(side, clock) }
  }

  test('in the terminal', async () => {
    const { id, path } = await actOut(agents)
    expect((await cli(['show', id, '--store', path])).stdout).toMatch(story.terminal)
  })

  test.runIf(available('chromium'))('on the page', async () => {
    const { page, view, open, sees } = await actOut(served)
    await view(story.view ?? 'History')
    await open('customer-7')
    await sees('Digest')
    expect(await page.locator('article').innerText()).toMatch(story.page)
  })
})
