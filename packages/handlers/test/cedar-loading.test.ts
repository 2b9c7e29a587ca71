import { writeFileSync } from 'node:fs'
import { policyToJson, schemaToJson } from '@cedar-policy/cedar-wasm/nodejs'
import { expect, test } from 'vitest'
import { entity, file, forbid, PERMIT, permit, rig, uid } from './cedar-rig.ts'
import { catchWarnings, messagesOf } from './warnings.ts'

const POLICY = '// Staff only.\npermit(principal in Team::"staff", action, resource);\n'
const ENTITIES = [entity(uid('User', 'u'), [uid('Team', 'staff')])]
const SCHEMA = `entity Team, Resource;\nentity User in [Team];
action pay appliesTo { principal: User, resource: Resource, context: { input: { amount: Long } } };`
const windows = (text) => `\ufeff\r\n${text.replaceAll('\n', '\r\n')}\r\n`
const json = (value) => JSON.stringify(value, null, 2)

const FORMS = {
  text: () => ({ policies: POLICY, entities: json(ENTITIES), schema: SCHEMA }),
  data: () => ({ policies: [policyToJson(POLICY).json], entities: ENTITIES, schema: schemaToJson(SCHEMA).json }),
  'files saved on Windows': () => ({
    policies: file('A.CEDAR', windows(POLICY)),
    entities: file('e.json', windows(json(ENTITIES))),
    schema: file('s.cedarschema', windows(SCHEMA)),
  }),
  'a JSON schema file': () => ({
    ...{ policies: POLICY, entities: ENTITIES },
    schema: file('s.cedarschema.json', windows(json(schemaToJson(SCHEMA).json))),
  }),
}

test.each(Object.keys(FORMS))('loads %s', async (form) => {
  const { call } = rig(FORMS[form]())
  expect(await call({}, { principal: 'u' })).toBe('ran')
  expect(await call({}, { principal: 'v' })).toContain('nothing permits')
})

test('an error gives file, line and column, counted in characters', () => {
  const broken = file('a.cedar', windows(`// café ☕\n${PERMIT}\n@id("é") permit(principal, action resource);`))
  expect(() => rig(broken)).toThrow(`${broken}:4:35: unexpected token \`resource\``)
  const typo = forbid('context.input.amout > 1', '@id("é")')
  const policies = file('b.cedar', `// ${typo}\n${`${PERMIT}\n`.repeat(11)}${typo}`)
  expect(() => rig({ policies, schema: SCHEMA })).toThrow(/b.cedar:13:53: attribute `input.amout`.*`amount`\? \(é\)/)
})

const tools = [{ name: 'send_email' }, { name: 'pay' }]
const about = (action) => `${PERMIT}\nforbid(principal, action == ${action}, resource);`

test.each([
  [{ policies: undefined }, 'policies must be'],
  [{ policies: 'missing.cedar' }, 'missing.cedar: it does not exist'],
  [{ policies: 'rules.txt' }, 'neither a policy nor a path'],
  [{ policies: '// nothing' }, 'holds no policy'],
  [{ policies: [PERMIT] }, "policies[0] is not a policy in Cedar's JSON form"],
  [{ policies: `${PERMIT}\npermit(principal == ?principal, action, resource);` }, 'policies:2:1: templates'],
  [{ policies: `@confirm("Sure?") ${PERMIT}` }, 'belongs on a forbid'],
  [{ policies: forbid('true', '@confirm') }, 'needs its text'],
  [{ policies: forbid('true', '@Guide("x")') }, 'write @Guide as @guide'],
  [{ policies: forbid('true', '@guide("x") @confirm("y")') }, 'use either'],
  [{ policies: about('Action::"sendEmail"'), tools }, /policies:2:1 \(policy1\).*Write Action::"send_email"/],
  [{ policies: about('Action::"pay"'), tools, namespace: 'Shop' }, 'Write Shop::Action::"pay"'],
  [{ policies: forbid('action == Action::"pai"'), tools }, 'The tools are: send_email, pay'],
  [{ entities: '[{]' }, 'entities is not JSON'],
  [{ entities: '{}' }, 'must hold an array'],
  [{ entities: [{ uid: uid('User', 'u') }] }, 'entity 1 needs uid, attrs and parents'],
  [{ entities: [entity(uid('User', 'u'), [], { limit: 1.5 })] }, 'attrs.limit is not a whole number'],
  [{ entities: [entity(uid('not a type', 'u'))] }, 'entities: '],
  [{ schema: 'entity User;\nentity;' }, 'schema:2:7'],
  [{ schema: { '': {} } }, 'entityTypes'],
  [{ principalResolve: () => 1 }, '"principalResolve" is not one of'],
  [{ principal: 'u' }, 'principal must be { type, id }'],
  [{ principal: uid('User', 'u'), principalResolver: () => 1 }, 'either principal or principalResolver'],
  [{ request: () => 1, contextEnricher: () => 1 }, 'either request or contextEnricher'],
])('refuses %j', (config, message) => {
  expect(() => rig({ policies: PERMIT, ...config })).toThrow(message)
  expect(() => rig({ policies: PERMIT, ...config })).toThrow(expect.objectContaining({ code: 'invalid_config' }))
})

test('refuses a policy that would overflow the engine, but not a long list', async () => {
  const numbers = (count) => Array.from({ length: count }, (_, i) => i)
  const chain = (count) =>
    permit(
      numbers(count)
        .map((i) => `context.input.n == ${i}`)
        .join(' || '),
    )
  expect(() => rig(chain(200))).toThrow('at most 100 levels deep')
  expect(() => rig(chain(5000))).toThrow('at most 1000 operators')
  expect(() => rig(permit(`${'('.repeat(300)}true${')'.repeat(300)}`))).toThrow('50 nested brackets')
  expect(() => rig(permit(`${'if false then false else '.repeat(900)}true`))).toThrow('100 ifs')
  expect(await rig(chain(90)).call({ n: 0 })).toBe('ran')
  expect(await rig(permit(`[${numbers(5000)}].contains(context.input.n)`)).call({ n: 4999 })).toBe('ran')
})

test('refuses a file that is not UTF-8', () => {
  expect(() => rig(file('a.cedar', Buffer.from(permit('"é" == "é"'), 'latin1')))).toThrow('Save it as UTF-8')
})

test("warns once of an action that is none of the host's tools", async () => {
  const warned = catchWarnings()
  const { call } = rig(about('Action::"sendEmail"'))
  expect([await call({}, { tools }), await call({}, { tools })]).toEqual(['ran', 'ran'])
  expect(messagesOf(warned)).toEqual([expect.stringContaining('Action::"send_email"')])
})

test('a failed reload keeps everything, and a good one reaches a paused call', async () => {
  const policies = file('a.cedar', POLICY + forbid('context.input has ask', '@confirm("Sure?")'))
  const entities = file('e.json', json(ENTITIES))
  const { cedar, call, execute, gate } = rig({ policies, entities })
  const ids = { principal: 'u', invocationId: 'i' }
  const { approval } = await execute({ ask: true }, ids)
  writeFileSync(policies, forbid('true', '@id("frozen")'))
  writeFileSync(entities, '[')
  expect(() => cedar.reload()).toThrow('e.json is not JSON')
  expect(await call({}, { principal: 'u' })).toBe('ran')
  writeFileSync(entities, '[]')
  cedar.reload()
  await gate.decide(approval.id, { response: true, by: 'lead' })
  expect(await call({ ask: true }, ids)).toContain('frozen')
})
