import { deny, memoryStore, transform } from '@reins/core'
import { describe, expect, test, vi } from 'vitest'
import { entity, forbid, PERMIT, permit, rig, uid } from './cedar-rig.ts'

const LIMIT = PERMIT + forbid('context.input.amount > 100', '@id("limit")')

test.each([{ amount: '500' }, {}, { amount: null }, [], 'text'])('a forbid that fails on %j denies', async (input) => {
  const { call } = rig({ policies: LIMIT, onError: 'proceed' })
  expect(await call(input)).toMatch(/^DENIED: Cedar evaluation failed: policy limit, at `context.input.amount/)
})

test('a denial names the forbid, or says that nothing permits', async () => {
  expect(await rig(LIMIT).call({ amount: 101 })).toBe('DENIED: Access denied by Cedar policy: limit')
  expect(await rig(permit('false')).call()).toContain('nothing permits')
  const many = Array.from({ length: 25 }, (_, i) => forbid(`context.input.n == ${i}`)).join('')
  for (const n of [2, 10, 21]) expect(await rig(many + PERMIT).call({ n })).toMatch(new RegExp(`: policy${n}$`))
})

test('arguments that a later handler changes are judged again', async () => {
  const raise = { name: 'raise', beforeToolCall: () => transform((e) => (e.toolUse.input.amount *= 100)) }
  const { call } = rig(LIMIT, { after: [raise] })
  expect([await call({ amount: 1 }), await call({ amount: 2 })]).toEqual(['ran', expect.stringContaining('limit')])
})

describe('the principal', () => {
  test.each([
    [undefined, {}, 'User::"anonymous"'],
    ['u1', {}, 'User::"u1"'],
    [{ id: 7 }, {}, 'User::"7"'],
    [{ type: 'Bot', id: 'b', role: 'x' }, {}, 'Bot::"b"'],
    ['u1', { namespace: 'Shop' }, 'Shop::User::"u1"'],
    ['u1', { principal: uid('User', 'fixed') }, 'User::"fixed"'],
    ['u1', { principalResolver: async (state) => uid('User', state.user) }, 'User::"found"'],
  ])('of run %j with %j is %s', async (principal, config, expected) => {
    const { call } = rig({ policies: permit(`principal == ${expected}`), ...config })
    expect(await call({}, { principal, invocationState: { user: 'found' } })).toBe('ran')
  })

  test('must be found', async () => {
    expect(await rig(PERMIT).call({}, { principal: { role: 'admin' } })).toContain('No principal')
    const { call } = rig({ policies: PERMIT, principalResolver: () => undefined })
    expect(await call({}, { principal: 'u1' })).toContain('No principal')
  })
})

describe('context.session', () => {
  const TWICE = permit('context.session.call_count <= 2 && context.input.ok')

  test('counts per tool and session, across gates, and not what Cedar denied', async () => {
    const store = memoryStore()
    const call = (input, more) => rig(TWICE, { store }).call(input, more)
    expect(await call({ ok: false })).toContain('DENIED')
    const told = await Promise.all([1, 2, 3, 4].map(() => call({ ok: true })))
    expect(told.filter((text) => text === 'ran')).toHaveLength(2)
    expect(await call({ ok: true }, { name: 'other' })).toBe('ran')
    expect(await call({ ok: true }, { sessionId: 'other' })).toBe('ran')
  })

  test('counts an approved call once', async () => {
    const { call, execute, gate } = rig(TWICE + forbid('true', '@confirm("Sure?")'))
    for (const invocationId of ['a', 'b']) {
      const { approval } = await execute({ ok: true }, { invocationId })
      await gate.decide(approval.id, { response: true, by: 'lead' })
      expect(await call({ ok: true }, { invocationId })).toBe('ran')
    }
    expect(await call({ ok: true })).toContain('DENIED')
  })

  test('writes nothing to the store where no policy reads the count', async () => {
    const store = memoryStore()
    const put = vi.spyOn(store, 'put')
    expect(await rig(LIMIT, { store }).call({ amount: 1 })).toBe('ran')
    expect(put).not.toHaveBeenCalled()
  })

  test("holds the enricher's values, entities too, under the gate's own hour and count", async () => {
    const { call } = rig(
      {
        policies: permit(`context.session.hour_utc == 9 && context.session.call_count == 1
          && context.session.boss.level == 3 && context.session.role == "agent"`),
        entities: [entity(uid('User', 'b'), [], { level: 3 })],
        contextEnricher: async ({ principal }) => ({
          ...{ hour_utc: 1, call_count: 0, unread: 1n },
          ...{ role: principal.role, boss: { __entity: uid('User', 'b') } },
        }),
      },
      { now: () => Date.parse('2026-01-31T09:30:00Z') },
    )
    expect(await call({}, { principal: { id: 'u', role: 'agent' } })).toBe('ran')
  })

  test('a throwing enricher follows onError', async () => {
    const config = { policies: PERMIT, contextEnricher: () => Promise.reject(new Error('down')) }
    await expect(rig(config).call()).rejects.toThrow('down')
    expect(await rig({ ...config, onError: 'deny' }).call()).toBe('DENIED: the check "cedar-authorization" failed.')
  })
})

describe('@confirm and @guide', () => {
  const policies = [
    permit('context.input.permit'),
    forbid('context.input.confirm', '@confirm("Sure?")'),
    forbid('context.input.guide', '@guide("Try less.")'),
    forbid('context.input.plain', '@id("plain")'),
  ].join('')
  const input = (on) => Object.fromEntries(['permit', 'confirm', 'guide', 'plain'].map((k) => [k, on.includes(k)]))

  test.each([
    ['permit', 'ran'],
    ['permit confirm', 'paused'],
    ['permit guide', 'GUIDANCE: [cedar-authorization] Try less.'],
    ['permit confirm guide', 'GUIDANCE'],
    ['permit confirm guide plain', 'policy: plain'],
    ['confirm', 'nothing permits'],
    ['guide', 'nothing permits'],
  ])('%s gives %s', async (on, expected) => {
    expect(await rig(policies).call(input(on))).toContain(expected)
  })

  test('an error elsewhere denies rather than asks', async () => {
    expect(await rig(policies).call({ ...input('permit confirm'), plain: 1 })).toContain('failed: policy plain')
  })

  test('a person sees every prompt, and cannot edit a call past a plain forbid', async () => {
    const { execute, call, gate } = rig(LIMIT + forbid('true', '@confirm("A?")') + forbid('true', '@confirm("B?")'))
    const { approval } = await execute({ amount: 5 }, { invocationId: 'i' })
    expect(approval.questions.map(({ prompt }) => prompt)).toEqual(['A?\nB?'])
    await gate.decide(approval.id, { response: true, by: 'lead', input: { amount: 500 } })
    expect(await call({ amount: 5 }, { invocationId: 'i' })).toContain('policy: limit')
  })

  test('nobody is asked about a call that a later handler denies', async () => {
    const { call } = rig(policies, { after: [{ name: 'no', beforeToolCall: () => deny('no') }] })
    expect(await call(input('permit confirm'))).toBe('DENIED: no')
  })
})

describe('request', () => {
  const config = {
    schema: `namespace Docs { entity User; entity Doc { owner: User }; action write;
      action edit in [write] appliesTo { principal: User, resource: Doc, context: { cost: decimal } }; }`,
    policies: `permit(principal, action in Docs::Action::"write", resource)
      when { resource.owner == principal && context.cost.lessThan(decimal("2.0")) };`,
    entities: [entity(uid('Docs::Doc', 'd'), [], { owner: uid('Docs::User', 'u') })],
  }
  const base = {
    principal: uid('Docs::User', 'u'),
    action: { __entity: uid('Docs::Action', 'edit') },
    resource: uid('Docs::Doc', 'd'),
    context: { cost: '1.5' },
  }

  test.each([
    [{}, 'ran'],
    [{ principal: uid('Docs::User', 'v') }, 'nothing permits'],
    [{ context: { cost: '2.5' } }, 'nothing permits'],
    [{ context: {} }, 'cost'],
    [{ resource: uid('Docs::User', 'u') }, 'resource type'],
    [{ context: { cost: 1.5 } }, 'request.context.cost is not a whole number'],
    [{ action: 'edit' }, 'request.action must be'],
    [{ contxt: {} }, 'request.contxt is not one of'],
  ])('with %j gives %s', async (change, expected) => {
    expect(await rig({ ...config, request: async () => ({ ...base, ...change }) }).call()).toContain(expected)
  })

  test('denies when there is none', async () => {
    expect(await rig({ ...config, request: () => undefined }).call()).toContain('No Cedar request')
  })
})
