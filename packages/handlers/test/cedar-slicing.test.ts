import { writeFileSync } from 'node:fs'
import { isAuthorized } from '@cedar-policy/cedar-wasm/nodejs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { entity, file, forbid, PERMIT, permit, rig, uid } from './cedar-rig.ts'

// An action can be only in those after it, so that the groups have no cycle.
const ACTIONS = ['a', 'b', 'c', 'g', 'h']
const action = fc.constantFrom(...ACTIONS).map((id) => `Action::"${id}"`)
const scope = fc.oneof(
  fc.constantFrom('action', 'action == Other::Action::"a"'),
  action.map((one) => `action == ${one}`),
  action.map((one) => `action in ${one}`),
  fc.array(action, { maxLength: 3 }).map((some) => `action in [${some}]`),
)
const condition = fc.oneof(
  fc.constantFrom('true', 'true', 'context.input.n > 1', 'context.input has r.k', 'context.input.r == { k: 1 }'),
  fc.constantFrom('principal.boss.level > 1', 'User::"far".level == context.input.n', 'principal.boss in Team::"top"'),
  fc.constantFrom('(if context.input.n > 1 then context.input.r else { k: 2 }).k == 1', 'context.input == { n: 1 }'),
  fc.constantFrom('{ c: context }.c.input.n == 2', 'context.session.call_count == 1', 'context has session'),
  action.map((one) => `action in ${one}`),
)
const who = fc.constantFrom('principal', 'principal', 'principal in Team::"top"', 'principal == User::"far"')
const policy = fc
  .tuple(
    fc.constantFrom('permit', 'permit', 'forbid'),
    who,
    scope,
    fc.constantFrom('when', 'when', 'unless'),
    condition,
  )
  .map(
    ([effect, principal, actions, kind, body]) => `${effect}(${principal}, ${actions}, resource) ${kind} { ${body} };`,
  )
const memberships = fc.tuple(...ACTIONS.map((_, i) => fc.subarray(ACTIONS.slice(i + 1))))
const input = fc.record(
  { n: fc.integer({ min: 0, max: 3 }), r: fc.constantFrom({ k: 1 }, { k: 1, l: 2 }, {}, 'text') },
  { requiredKeys: ['n'], noNullPrototype: true },
)
const PEOPLE = [
  entity(uid('User', 'anonymous'), [uid('Team', 'low')], { boss: { __entity: uid('User', 'boss') } }),
  entity(uid('User', 'boss'), [uid('Team', 'low')], { level: 2 }),
  entity(uid('User', 'far'), [], { level: 1 }),
  entity(uid('Team', 'low'), [uid('Team', 'top')]),
]

test('a slice by action decides as Cedar does on the whole set, with every entity and all the input', async () => {
  const seen = { allow: 0, deny: 0, error: 0 }
  const policies = fc.array(policy, { minLength: 1, maxLength: 12, size: 'max' })
  await fc.assert(
    fc.asyncProperty(policies, memberships, input, async (texts, groups, given) => {
      const parents = groups.map((ids) => ids.map((id) => uid('Action', id)))
      const entities = [...PEOPLE, ...ACTIONS.map((id, i) => entity(uid('Action', id), parents[i]))]
      const { call } = rig({ policies: texts.join('\n'), entities }, { now: () => 0 })
      for (const name of [...ACTIONS, 'unnamed']) {
        const { decision, diagnostics } = isAuthorized({
          ...{ principal: uid('User', 'anonymous'), action: uid('Action', name), resource: uid('Resource', 'agent') },
          context: { input: given, session: { hour_utc: 0, call_count: 1 } },
          policies: { staticPolicies: texts.join('\n') },
          entities,
        }).response
        const failed = diagnostics.errors.map(({ policyId }) => policyId)
        const kind = failed.length > 0 ? 'error' : decision
        const told = await call(given, { name })
        seen[kind]++
        expect(told).toMatch({ allow: /^ran$/, deny: /Access denied/, error: /evaluation failed/ }[kind])
        const named = { allow: [], deny: diagnostics.reason, error: failed }[kind]
        expect((told.match(/policy\d+/g) ?? []).sort()).toEqual(named.sort())
      }
    }),
    { seed: 5, numRuns: 200 },
  )
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(50)
})

test('one handler decides a series of numbers as Cedar does each of them, whatever it remembers', async () => {
  const MOST = Number.MAX_SAFE_INTEGER
  const literal = fc.oneof(
    { weight: 9, arbitrary: fc.integer({ min: -6, max: 6 }) },
    fc.constantFrom(MOST, -MOST, 2n ** 53n + 1n),
  )
  const operand = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom('context.input.n', 'context.input.r.k') },
    fc.constantFrom('(if context.input.n > 0 then context.input.n else context.input.r.k)', 'context.input.n + 2'),
  )
  const comparison = fc
    .tuple(operand, fc.constantFrom('<', '<=', '>', '>=', '==', '!='), literal, fc.boolean())
    .map(([left, operator, right, flip]) => (flip ? [right, operator, left] : [left, operator, right]).join(' '))
  const otherUse = fc.constantFrom(
    '[1, 4].contains(context.input.n)',
    'context.input.n > context.input.r.k',
    'context.input.r == { k: 3 }',
    '{ c: context }.c.input.n == 2',
    '{ Value: context.input.n }.Value == 5',
    '[context.input.n] == [-3]',
    '-context.input.n == 4',
    '(if context has input.r.k then context.input.r else { k: context.input.n }).k == 6',
  )
  const conditions = fc.array(fc.oneof({ weight: 6, arbitrary: comparison }, otherUse), { minLength: 1, maxLength: 4 })
  const NUMBERS = [-MOST, ...Array.from({ length: 17 }, (_, i) => i - 8), MOST]
  await fc.assert(
    fc.asyncProperty(conditions, fc.nat(), async (bodies, shift) => {
      const text = [PERMIT, ...bodies.map((body) => forbid(body))].join('\n')
      const { call } = rig(text)
      for (const [i, n] of NUMBERS.entries()) {
        const given = { n, r: { k: NUMBERS[(7 * i + shift) % NUMBERS.length] } }
        const { decision, diagnostics } = isAuthorized({
          ...{ principal: uid('User', 'anonymous'), action: uid('Action', 'pay'), resource: uid('Resource', 'agent') },
          context: { input: given },
          policies: { staticPolicies: text },
          entities: [],
        }).response
        const told = await call(given)
        expect(told === 'ran' ? 'ran' : told.match(/policy\d+/g).sort()).toEqual(
          decision === 'allow' ? 'ran' : diagnostics.reason.sort(),
        )
      }
    }),
    { seed: 5, numRuns: 80 },
  )
})

test('an answer serves no other principal, handler or load of the policies', async () => {
  const policies = file('rules.cedar', permit('principal == User::"ann"'))
  const { call, cedar } = rig({ policies })
  const asAnn = { principal: 'ann' }
  expect([await call({}, asAnn), await call({}, asAnn)]).toEqual(['ran', 'ran'])
  expect(await call({}, { principal: 'bob' })).toMatch(/Access denied/)
  expect(await rig(permit('false')).call({}, asAnn)).toMatch(/Access denied/)
  writeFileSync(policies, permit('principal == User::"bob"'))
  cedar.reload()
  expect(await call({}, asAnn)).toMatch(/Access denied/)
})

test.each([undefined, 'Shop'])('groups that only the schema declares apply, in namespace %s', async (namespace) => {
  const body = `entity User, Resource; action risky; action money in [risky];
    action pay in [money] appliesTo { principal: User, resource: Resource };
    action look appliesTo { principal: User, resource: Resource };`
  const { call } = rig({
    namespace,
    schema: namespace ? `namespace Shop { ${body} }` : body,
    tools: [{ name: 'pay' }, { name: 'look' }],
    policies: `permit(principal, action, resource);
      forbid(principal, action in ${namespace ? 'Shop::' : ''}Action::"risky", resource);`,
  })
  expect([await call(), await call({}, { name: 'look' })]).toEqual([expect.stringContaining('policy1'), 'ran'])
})
