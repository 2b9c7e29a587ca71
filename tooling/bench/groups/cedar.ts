import assert from 'node:assert/strict'
import { createGate } from '@reins/core'
import { CedarAuthorization } from '@reins/handlers/cedar'
import { CedarAuthorization as StrandsCedar } from '@strands-agents/sdk/vended-interventions/cedar'
import { beside, faster, timed } from '../measure.ts'

const perTool = (index: number): string =>
  index % 2
    ? `forbid(principal, action == Action::"tool${index >> 1}", resource) when { context.input.amount > 1000000 };`
    : `permit(principal, action == Action::"tool${index >> 1}", resource);`

const forAll = (index: number): string =>
  index
    ? `forbid(principal, action, resource) when { context.input.amount > ${1_000_000 + index} };`
    : 'permit(principal, action, resource);'

/** Arithmetic on the amount makes each call a request of its own, so that no remembered answer serves it. */
const alwaysNew =
  (policy: (index: number) => string) =>
  (index: number): string =>
    policy(index).replace('amount >', 'amount + 1 >')

async function compare(work: string, count: number, policy: (index: number) => string, target: number): Promise<void> {
  const policies = Array.from({ length: count }, (_, index) => policy(index)).join('\n')
  let amount = 0
  const next = () => ({ name: `tool${++amount % 50}`, toolUseId: 'call-1', input: { amount } })
  const run = await createGate({ handlers: [new CedarAuthorization({ policies })] }).open({
    sessionId: 's',
    invocationId: 'i',
  })
  const strands = new StrandsCedar({ policies })
  const event = { agent: { appState: new Map() }, invocationState: {} }
  const ours = async () => assert.equal((await run.execute(next(), () => {})).kind, 'done')
  const theirs = async () =>
    assert.equal((await strands.beforeToolCall({ ...event, toolUse: next() } as never)).type, 'proceed')
  faster(`Cedar, ${work}, beside Strands'`, await beside(timed(200, ours), timed(5000 / count, theirs), 31), target)
}

await compare('100 policies, two per tool', 100, perTool, 25)
await compare('1,000 policies, two per tool', 1000, perTool, 150)
await compare('100 policies that all apply', 100, forAll, 4)
await compare('100 policies, two per tool, no request twice', 100, alwaysNew(perTool), 25)
await compare('100 policies that all apply, no request twice', 100, alwaysNew(forAll), 4)
