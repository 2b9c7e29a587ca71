import { describe, expect, test } from 'vitest'
import { redact, redactor, requireApproval } from '../src/index.ts'
import { rig, said, setting } from './gate-rig.ts'
import { catchWarnings } from './warnings.ts'

const clean = await redactor({ countries: ['US', 'gb', 'DE', 'FR'] })
const EMAIL = 'ann@example.com'

const SENSITIVE = {
  email: [EMAIL, "o'neil+tag@mail.example.co.uk", 'ANN@EXAMPLE.COM', 'jörg@müller.example', 'ann%40example.com'],
  phone: [
    ...['202-555-0143', '(202) 555-0143', '202.555.0143', '1-202-555-0143', '+1 (202) 555-0143', '+12025550143'],
    ...['+44 20 7946 0958', '+44 (0)20 7946 0958', '0044 20 7946 0958', '020 7946 0958', '(020) 7946 0958'],
    ...['202 - 555 - 0143', '030 901820', '01 99 00 12 34', '+81 3-1234-5678', '202\u00a0555\u00a00143'],
  ],
  card: [
    ...[
      '4111 - 1111 - 1111 - 1111',
      '4111\u20131111\u20131111\u20131111',
      '4111+1111+1111+1111',
      '4111%201111%201111%201111',
    ],
    '4111111111111111',
    '4111 1111 1111 1111',
    '5555-5555-5555-4444',
    '3782 822463 10005',
    '6011111111111117',
  ],
  iban: [
    ...['DE 89 3704 0044 0532 0130 00', 'DE89  3704  0044\r\n0532  0130  00', 'de89.3704.0044.0532.0130.00'],
    'DE89370400440532013000',
    'GB82 WEST 1234 5698 7654 32',
    'fr14 2004 1010 0505 0001 3m02 606',
  ],
}
const cases = Object.entries(SENSITIVE).flatMap(([kind, values]) => values.map((value) => [value, kind]))

test.each(cases)('%s is found as %s', (value, kind) => {
  for (const frame of ['~', 'It is ~.', '"~", 12 times', 'a\r\n~\r\nb', '\ufeff~', '（~）', 'x=~&y=1']) {
    expect(clean(frame.replace('~', value))).toBe(frame.replace('~', `[${kind}]`))
  }
})

test.each([
  ['call me at 2025550143', 'call me at [phone]'],
  ['202-555-0143 202-555-0144', '[phone] [phone]'],
  ['My number is 2025550143', 'My number is [phone]'],
  ['Thanks for your order.\n\n202-555-0143', 'Thanks for your order.\n\n[phone]'],
  ['I paid for the order. 4111111111111111', 'I paid for the order. [card]'],
  ['Booking\n4111111111111111', 'Booking\n[card]'],
  ['0044 20 7946 0958 '.repeat(6), '[phone] '.repeat(6)],
  ['7,202-555-0143,x', '7,[phone],x'],
  ['1,0044 20 7946 0958', '1,[phone]'],
  ['202-555-0143x12', '[phone]x12'],
  ['2024 4111 1111 1111 1111 123 12/27', '2024 [card] 123 12/27'],
  ['card_4111111111111111', 'card_[card]'],
  ['1,4111111111111111,202-555-0143,x', '1,[card],[phone],x'],
  ['log: one\\n4111111111111111', 'log: one\\n[card]'],
  ['BE68 5390 0754 7034 then', '[iban] then'],
])('%s becomes %s', (text, expected) => {
  expect(clean(text)).toBe(expected)
})

test.each([
  ...['2026-01-31', '01/02/2026', '03.04.2026 10:30', '2026-01-31T09:00:00+01:00', '2026-01-31 09:00:00.123456'],
  ...['ORD-2025550143', '2025550143', '112-1234567-1234567', '#W2378156', 'order 202-555-0143', 'INV-2026-000123'],
  ...['order no. 4111111111111111', '1Z999AA10123456784', '550e8400-e29b-41d4-a716-446655440000', '1767225600000'],
  ...['4111 1111 1111 1112', 'DE89370400440532013001', '0.4111111111111111', '+12025550.14', '$2,025,550,143'],
  ...['Order ID:\n4111111111111111', '001 002 003 004 005 006', '0010 0020 0030 0040 0050', '2023/2024/2025/2026'],
  ...['40.712776, -74.005974', '192.168.100.200', 'pkg@1.2.3', 'logo@2x.png', '978-0-306-40615-7', '94103-1234'],
])('%s stays intact', (text) => {
  expect(clean(`See ${text}, please.`)).toBe(`See ${text}, please.`)
})

describe('JSON', () => {
  test('values, keys and numbers are redacted in a copy, and no entry is lost', () => {
    const value = Object.freeze({
      list: [{ to: EMAIL, card: 4111111111111111, orderId: 4111111111111111, mobileNumber: '2025550143' }],
      seen: { [EMAIL]: 1, 'bob@example.com': 2, '[email]': 3 },
      link: new URL(`mailto:${EMAIL}`),
    })
    expect(clean(value)).toEqual({
      list: [{ to: '[email]', card: '[card]', orderId: 4111111111111111, mobileNumber: '[phone]' }],
      seen: { '[email] (2)': 1, '[email] (3)': 2, '[email]': 3 },
      link: 'mailto:[email]',
    })
    const harmless = { a: [1, null, Number.NaN, new Date(0)] }
    expect(clean(harmless)).toBe(harmless)
    expect(JSON.stringify(clean(JSON.parse(`{"__proto__":"${EMAIL}"}`)))).toBe('{"__proto__":"[email]"}')
  })

  test('in a string stays JSON, with its layout and long numbers', () => {
    const text = (email, card) => `{ "id": 12345678901234567890, "a": "x\\n${email}", "b": ${card} }`
    const [before, after] = [text('ann\\u0040example.com', 4111111111111111), text('[email]', '"[card]"')]
    expect(clean(before)).toBe(after)
    expect(clean(JSON.stringify({ body: before }))).toBe(JSON.stringify({ body: after }))
  })

  test.each([
    [{ phone: { number: 2025550143, id2: 2025550143 } }, { phone: { number: '[phone]', id2: 2025550143 } }],
    [
      { phone_home: '2025550143', phoneNumber1: '2025550143' },
      { phone_home: '[phone]', phoneNumber1: '[phone]' },
    ],
    [
      [{ orderId: 1 }, 4111111111111111],
      [{ orderId: 1 }, '[card]'],
    ],
    [{ order: { card: { number: '4111111111111111' } } }, { order: { card: { number: '[card]' } } }],
    [{ order: 'paid by 4111111111111111' }, { order: 'paid by [card]' }],
    [{ order: { id: 'A-4111111111111111' } }, { order: { id: 'A-4111111111111111' } }],
  ])('keys label their own values, as data and as text: %j', (value, expected) => {
    expect(clean(value)).toEqual(expected)
    expect(JSON.parse(clean(JSON.stringify(value, null, 1)))).toEqual(expected)
  })

  test('in a string may write a card as a float, and hold millions of escapes', () => {
    expect(clean('{"card": 4111111111111111.0}')).toBe('{"card": "[card]"}')
    expect(clean(JSON.stringify([`${'a\n'.repeat(4e6)}${EMAIL}`])).slice(-11)).toBe('\\n[email]"]')
  })

  test('that is too deep is refused', () => {
    expect(() => clean(JSON.parse(`${'['.repeat(300)}${']'.repeat(300)}`))).toThrow('at most 256 levels')
  })
})

test('own patterns match everywhere, span JSON text, and leave placeholders alone', async () => {
  const own = await redactor({ patterns: { word: /email|secret|/y, pin: /(?<="pin": ")\d+/ } })
  expect(own(`secret ${EMAIL} secret`)).toBe('[word] [email] [word]')
  expect(own('{"pin": "1234"}')).toBe('{"pin": "[pin]"}')
})

test('redacting again changes nothing', () => {
  const pieces = [...cases.map(([value]) => value), ' ', '-', '.', '7', 'a', '"', 'order ', 'tel ']
  let seed = 1
  const pick = () => {
    seed = (seed * 48271) % 2147483647
    return pieces[seed % pieces.length]
  }
  for (let i = 0; i < 1000; i++) {
    const once = clean(Array.from({ length: 6 }, pick).join(''))
    expect(clean(once)).toBe(once)
  }
})

// At this length a quadratic scan would outlast the test.
test.each([
  'a',
  'a.',
  'a@',
  '@a.',
  '4',
  '4111 ',
  '1 ',
  '22 ',
  '001 ',
  '+',
  '(',
  ' ',
  'DE89',
  '"',
  '\\',
  '[',
  `${EMAIL} `,
])('200,000 characters of %j are got through', (unit) => {
  const text = `${unit.repeat(200_000 / unit.length)} ; ${EMAIL}`
  expect(clean(text).slice(-9)).toBe('; [email]')
  expect(clean(JSON.stringify([text])).slice(-11)).toBe('; [email]"]')
})

test('many keys that collide are got through', () => {
  const book = Object.fromEntries(Array.from({ length: 30_000 }, (_, i) => [`u${i}@example.com`, i]))
  expect(clean(book)['[email] (30000)']).toBe(29_999)
})

describe('redact', () => {
  test('covers input, arguments, results, errors and answers', async () => {
    const { open, call, ran } = rig([redact()])
    const run = await open()
    expect((await run.beforeInvocation({ input: [said('user', `I am ${EMAIL}`)] })).input).toEqual([
      said('user', 'I am [email]'),
    ])
    expect((await call('a', { to: [EMAIL] }, { run, tool: () => ({ to: EMAIL }) })).result).toEqual({ to: '[email]' })
    expect(ran).toEqual([['a', { to: ['[email]'] }]])
    const failed = await call('a', {}, { run, tool: () => Promise.reject(new Error(`No ${EMAIL}`)) })
    expect([failed.result, failed.isError, failed.error]).toEqual(['No [email]', true, undefined])
    const message = said('assistant', EMAIL)
    message.content.push({ type: 'toolUse', name: 'a', toolUseId: 't', input: { to: EMAIL } })
    const { stopData } = await run.afterModelCall({ stopData: { message, stopReason: 'toolUse' } })
    expect(stopData.message.content).toMatchObject([{ text: '[email]' }, { input: { to: '[email]' } }])
  })

  test('denies what an approver or a later Transform puts back', async () => {
    const { call, ran } = rig([redact(), requireApproval({ tools: 'a' })])
    const edited = await (await call('a', { to: EMAIL })).answer(true, { input: { to: EMAIL } })
    expect(edited.message).toMatch(/must be redacted/)
    await (await call('a', { to: EMAIL })).answer(true)
    expect(ran).toEqual([['a', { to: '[email]' }]])
    expect((await rig([redact(), setting({ to: EMAIL })]).call('a')).message).toMatch(/must be redacted/)
  })

  test('keeps to `at`, `tools` and `kinds`', async () => {
    const { gate, call, ran } = rig([
      redact({ at: ['arguments'], tools: ['*', '!mail'] }),
      redact({ at: ['results'], kinds: ['card'] }),
    ])
    expect(gate.defines('afterModelCall')).toBe(false)
    const { result } = await call('mail', { to: EMAIL }, { tool: () => `${EMAIL} 4111111111111111` })
    expect([result, ran]).toEqual([`${EMAIL} [card]`, [['mail', { to: EMAIL }]]])
  })

  test('withholds a result that it cannot redact', async () => {
    const deep = JSON.parse(`${'['.repeat(300)}"${EMAIL}"${']'.repeat(300)}`)
    expect((await rig([redact()]).call('a', {}, { tool: () => deep })).result).toBe(
      'DENIED: the check "redact" failed.',
    )
  })

  test('an unknown country denies, and says why', async () => {
    const warned = catchWarnings()
    expect((await rig([redact({ countries: ['ZZ'] })]).call('a')).kind).toBe('blocked')
    expect(warned[0].message).toMatch(/"ZZ" is not a country code/)
  })

  test.each([
    [{ kinds: ['emails'] }, 'kinds must be an array with some of "email"'],
    [{ kinds: [] }, 'there are no patterns'],
    [{ at: [] }, 'nothing would be redacted'],
    [{ patterns: { token: 'tok_.*' } }, 'an object of regular expressions'],
    [{ countries: ['UK'] }, 'ISO country codes'],
    [{ pattern: {} }, '"pattern" is not one of'],
  ])('refuses %j', (options, message) => {
    expect(() => redact(options)).toThrow(message)
  })
})
