import { expect, test } from 'vitest'
import { CedarAuthorization } from '../src/cedar/index.ts'
import { file, forbid, PERMIT } from './cedar-rig.ts'
import { rig } from './gate-rig.ts'
import { catchWarnings } from './warnings.ts'

const principal = 'customer'
const asking = (notes, condition = 'true') => forbid(condition, `@confirm("Sure?") ${notes}`)
const load = (...policies) => new CedarAuthorization({ policies: [PERMIT, ...policies].join('\n') })
const pay = (...policies) => rig([load(...policies)]).call('pay', {}, { principal })

function warnings() {
  const warned = catchWarnings()
  return () => warned.map(({ code, message }) => `${code} ${message}`)
}

test('annotations state every term', async () => {
  const { approval } = await pay(
    asking(`@approverRoles("finance, legal") @approverIds("cfo") @approverCount("2") @requesterMayApprove("false")
      @approvalTtl("1d") @escalateAfter("1h30m") @escalateRoles("on-call") @escalateIds("ceo") @background`),
  )
  expect(approval.questions).toMatchObject([
    {
      approvers: { roles: ['finance', 'legal'], ids: ['cfo'], count: 2, requester: false },
      ttlMs: 86_400_000,
      escalate: { afterMs: 5_400_000, approvers: { roles: ['on-call'], ids: ['ceo'] } },
      background: true,
    },
  ])
})

test('the rule of every matching policy must be met, also one that only an edit matches', async () => {
  const cedar = load(
    asking('@approverRoles("finance") @background'),
    asking('@approverRoles("legal") @background', 'context.input.amount > 10'),
    asking('@approverIds("cfo") @background', 'context.input.amount > 100'),
  )
  const { call, vote, work, ran } = rig([cedar])
  const { approval } = await call('pay', { amount: 50 }, { principal })
  await expect(vote(approval, 'cfo', [])).rejects.toMatchObject({ code: 'not_allowed' })
  const edited = await vote(approval, 'ann', ['finance'], { input: { amount: 500 } })
  expect(edited.waitsFor).toBe('1 person with the role legal')
  const again = await work(await vote(edited, 'lee', ['legal']))
  expect([again.waitsFor, ran]).toEqual(['1 person named cfo', []])
  await work(await vote(again, 'cfo', []))
  expect(ran).toEqual([['pay', { amount: 500 }]])
})

test('a policy without terms neither lifts a rule nor goes to the background, in either order', async () => {
  const policies = [asking(''), asking('@approverRoles("finance") @background')]
  for (const order of [policies, policies.toReversed()]) {
    expect(await pay(...order)).toMatchObject({
      kind: 'paused',
      approval: { waitsFor: '1 person with the role finance' },
    })
  }
})

test('a reload that tightens a rule binds a call that waits, and a bad one leaves the rule in force', async () => {
  const policies = [
    { effect: 'permit' },
    { effect: 'forbid', annotations: { confirm: 'Sure?', approverCount: '1' } },
  ].map((policy) => ({
    principal: { op: 'All' },
    action: { op: 'All' },
    resource: { op: 'All' },
    conditions: [],
    ...policy,
  }))
  const cedar = new CedarAuthorization({ policies })
  const { answer } = await rig([cedar]).call('pay', {}, { principal })
  policies[1].annotations.approverCount = '2'
  cedar.reload()
  policies[1].annotations.approverCount = 'one'
  expect(() => cedar.reload()).toThrow('@approverCount')
  expect((await answer(true)).approval.waitsFor).toContain('1 more person')
})

test.each([
  ['@approvers("finance")', 'Write @approverRoles'],
  ['@roles("finance")', 'Write @approverRoles'],
  ['@approver_roles("finance")', 'Write @approverRoles'],
  ['@aproverRols("finance")', 'Write @approverRoles'],
  ['@ApproverIDs("cfo")', 'Write @approverIds'],
  ['@quorum("2")', 'Write @approverCount'],
  ['@backgorund', 'Write @background'],
])('%s is refused beside a term, and otherwise still loads, with a warning', (note, words) => {
  const raised = warnings()
  expect(() => load(asking(`${note} @approvalTtl("1h")`))).toThrow(words)
  load(asking(`${note} @background("Added after an audit.")`))
  expect(raised()).toEqual([expect.stringContaining(`Anyone may approve this call, the requester too. ${words}`)])
})

test.each([
  ['@approverRoles', 'must be names'],
  ['@approverRoles("a,,b")', 'must be names'],
  ['@approverRoles("[finance]")', 'must be names'],
  ['@approverCount("0")', 'must be a whole number'],
  ['@approverIds("cfo") @approverCount("2")', 'only 1 can answer'],
  ['@requesterMayApprove("no")', '"true", "false"'],
  ['@approvalTtl("3600")', 'must be a duration'],
  ['@escalateAfter("1h")', 'goes together'],
  ['@escalateRoles("on-call")', 'goes together'],
])('%s is refused at load, with its place', (notes, words) => {
  const policies = file('a.cedar', `\ufeff${PERMIT}\r\n${asking(notes)}`)
  expect(() => new CedarAuthorization({ policies })).toThrow(words)
  expect(() => new CedarAuthorization({ policies })).toThrow('a.cedar:2')
})

test.each([
  `@approverRoles("finance") ${PERMIT}`,
  forbid('true', '@confrim("Sure?") @approverCount("2")'),
  forbid('true', '@guide("Less.") @background'),
])('a term where nobody is asked is refused: %s', (policy) => {
  expect(() => load(policy)).toThrow('belongs on a forbid with @confirm')
})

test('an annotation that might be meant as a term raises a warning, and a note does not', () => {
  const raised = warnings()
  load(asking('@description("a") @note_roles("b")'), `@background("Added after an audit.") @ticket("7") ${PERMIT}`)
  expect(raised()).toEqual([])
  load(asking('@signOff("finance")'), `@approvers("finance") ${PERMIT}`)
  expect(raised()).toEqual([
    expect.stringMatching(/^REINS_UNKNOWN_ANNOTATION .*@signOff.*@approverRoles/),
    expect.stringMatching(/^REINS_UNKNOWN_ANNOTATION .*@approvers.*@confirm/),
  ])
})
