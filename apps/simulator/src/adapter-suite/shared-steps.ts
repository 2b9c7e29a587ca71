// Set-ups and steps that cases in several files use.
import assert from 'node:assert/strict'
import type { Approval, Message } from '@reins/core'
import { asker, call, calls, pay, type Rig } from './rig.ts'

export function replaceText(messages: readonly Message[], from: string | RegExp, to: string): void {
  for (const block of messages.flatMap(({ content }) => content)) {
    if (block.type === 'text') block.text = block.text.replace(from, to)
  }
}

/** The model hands the work to the sub-agent of `withClerk`. */
export const delegate = (input = 'Settle it.') => calls(call('clerk', { input }))

/** A main agent with no tool but its sub-agent, which has these. */
export function withClerk(rig: Rig, tools = ['pay']) {
  return { tools: [], subAgents: [{ name: 'clerk', tools: tools.map((name) => rig.tool(name)) }], principal: 'u1' }
}

/**
 * Pauses on a payment, has `approve` resume it, and lets the process die inside the tool. Then starts again from the
 * state that was saved at the pause.
 */
export async function dieInsideTool(rig: Rig, approve: (approval: Approval) => Promise<unknown>): Promise<Approval> {
  const entered = Promise.withResolvers<void>()
  rig.begin([calls(pay(1))], [asker], { tools: [rig.tool('pay', () => new Promise(() => entered.resolve()))] })
  const [approval] = await rig.pause()
  const saved = await rig.save()
  const early = await Promise.race([entered.promise, approve(approval)])
  assert.equal(early, undefined, `The invocation ended before its tool: ${JSON.stringify(early)}`)
  rig.load(saved, undefined, { tools: [rig.tool('pay')] })
  return approval
}
