// One tool uses one sub-agent more than once, and starts again from the top on resume.
import { confirm, proceed } from '@reins/core'
import { createAgent, tool, toolRetryMiddleware } from 'langchain'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { all, build, calls, echo, reply } from './rig.ts'

const DESK = { calls: [{ name: 'desk' }] }
const large = { name: 'large', beforeToolCall: (e) => (e.toolUse.input.amount > 1 ? confirm('Pay?') : proceed()) }

/** `work` is the tool. It is given a function that asks the clerk. */
function withDesk(turns, work, earlier = []) {
  const more = ({ model, pay, reins }) => {
    const clerk = createAgent({ name: 'clerk', model, tools: [pay], middleware: [reins] })
    const ask = async (messages) => reply(await clerk.invoke({ messages }))
    return { middleware: [...earlier, reins], tools: [tool(() => work(ask), { name: 'desk', schema: z.object({}) })] }
  }
  return build([DESK, ...turns], [large], { more, run: ({ amount }) => `paid ${amount}` })
}

test('a finished use and a paused one keep their replies in another order', async () => {
  const order = ['ann', 'bob']
  const { send, resume, ran } = withDesk([calls(1), echo, calls(2), echo, echo], async (ask) => {
    const replies = []
    for (const who of order) replies.push(`${who}: ${await ask(who)}`)
    return replies.join(', ')
  })
  const paused = await send()
  order.reverse()
  expect([reply(await resume(all(paused, true))), ran]).toEqual(['bob: paid 2, ann: paid 1', [1, 2]])
})

test('uses that start together keep their replies in another order', async () => {
  let isFirst = true
  const { send, resume } = withDesk([calls(2), calls(3), echo, echo, echo], async (ask) => {
    if (!isFirst) return (await Promise.all([ask('bob'), ask('ann')])).join(', ')
    isFirst = false
    await ask('ann').catch(() => undefined)
    return ask('bob').catch(() => 'paused')
  })
  expect(reply(await resume(all(await send(), true)))).toBe('paid 3, paid 2')
})

test('a single use goes on although its input is new', async () => {
  let time = 0
  const { send, resume } = withDesk([calls(2), echo, echo], (ask) => ask(`It is ${time++}.`))
  expect(reply(await resume(all(await send(), true)))).toBe('paid 2')
})

test('uses that cannot be told apart are refused, and the pause stays open', async () => {
  let day = 'Monday'
  const work = async (ask) => `${await ask(`ann ${day}`)}, ${await ask(`bob ${day}`)}`
  const { send, resume, ran } = withDesk([calls(1), echo, calls(2), echo, echo], work)
  const yes = all(await send(), true)
  day = 'Tuesday'
  await expect(resume(yes)).rejects.toThrow('Sub-agent "clerk" was given other input')
  expect(ran).toEqual([1])
  day = 'Monday'
  expect([reply(await resume(yes)), ran]).toEqual(['paid 1, paid 2', [1, 2]])
})

test('a use that starts after its tool has paused waits for the resume', async () => {
  const late = Promise.withResolvers()
  let bob: Promise<unknown> | undefined
  const { send, resume } = withDesk([calls(2), 'For bob.', echo, echo], async (ask) => {
    if (bob) return `${await ask('bob')} ${await ask('ann')}`
    bob = late.promise.then(() => ask('bob'))
    return Promise.all([ask('ann'), bob])
  })
  const paused = await send()
  late.resolve()
  await expect(bob).rejects.toMatchObject({ name: 'GraphInterrupt' })
  expect(reply(await resume(all(paused, true)))).toBe('For bob. paid 2')
})

test('a retry that pauses goes on from its own use, not from the failed attempt', async () => {
  let attempts = 0
  const work = async (ask) => {
    const answer = await ask('ann')
    if (attempts++ === 0) throw new Error('busy')
    return answer
  }
  const retry = toolRetryMiddleware({ initialDelayMs: 0 })
  const { send, resume } = withDesk(['First.', calls(2), echo, echo], work, [retry])
  expect(reply(await resume(all(await send(), true)))).toBe('paid 2')
})
