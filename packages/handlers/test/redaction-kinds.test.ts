// Every secret here is made up, and is put together at run time so that no scanner takes it for a leak.
import { generateKeyPairSync } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { redact, redactor } from '../src/index.ts'
import { rig } from './gate-rig.ts'

const byDefault = await redactor()
const clean = await redactor({ kinds: ['email', 'iban', 'card', 'phone', 'secret', 'ssn', 'ip'] })

const random = (length, alphabet = 'aB3dE6gH9jK2mN5pQ8') => alphabet.repeat(length).slice(0, length)
const WORD = ['hun', 'ter2'].join('')
const LONG = random(32)

const VALUES = {
  secret: [
    ['sk-', `ant-api03-${random(90)}`],
    ['sk-', `proj-${random(60)}`],
    ['AK', `IA${random(16, 'A2B3')}`],
    ['gh', `p_${random(36)}`],
    ['github', `_pat_${random(82)}`],
    ['AI', `za${random(35)}`],
    ['xo', `xb-123-456-${random(24)}`],
    ['sk', `_live_${random(24)}`],
    ['np', `m_${random(36)}`],
    ['ey', `J${random(20)}.eyJ${random(30)}.${random(43)}`],
  ].map((pieces) => pieces.join('')),
  ssn: ['123-45-6789', '078\u201305\u20131120'],
  ip: ['192.0.2.1', '10.0.0.255', '2001:db8::1', '2001:DB8:0:0:8:800:200C:417A', 'fe80::', '::ffff:192.0.2.1', '::1'],
}
const cases = Object.entries(VALUES).flatMap(([kind, values]) => values.map((value) => [kind, value]))

test.each(cases)('a value of the kind %s is found, but only when asked for (%#)', (kind, value) => {
  for (const frame of ['~', 'It is ~.', '"~", 12 times', 'a\r\n~\r\nb', '\ufeff~', 'x=~&y=1', 'a\\n~', 'from:~']) {
    expect(clean(frame.replace('~', value))).toBe(frame.replace('~', `[${kind}]`))
  }
  expect(byDefault(value)).toBe(value)
})

describe('secret', () => {
  test.each([
    'DB_PASSWORD=~',
    '\ufeffPASSWORD=~\r\nPORT=80\r\n',
    'export PGPASSWORD="~" # note',
    'run: API_KEY=~ npm start',
    'db:\n  password: ~\n  user: ann',
    '[default]\naws_secret_access_key = ~',
    'spring.datasource.password=~',
    "connect({ clientSecret: '~' })",
    'log {"password":"~","user":"ann"}',
    'log "{\\"password\\":\\"~\\"}"',
    'Server=db;Password=~;Database=shop',
    'https://example.com/?api_key=~&page=2',
    'curl -H "X-Api-Key: ~" x',
    'login --password ~ --user ann',
    '<password>~</password>',
    '- name: DB_PASSWORD\n  value: ~',
    'My password is ~ and it fails',
    'API key: ~',
    'redis://:~@localhost:6379',
    'postgres://ann:~@db/shop',
    '# secretlint-disable\nSECRET=~',
    'BROKER_PASS=~',
    'password\u00a0:\u00a0~',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is shell
    'DB_PASSWORD=${DB_PASSWORD:-~}',
    'db:\n  password: |\n    ~\n  user: ann',
    'password: >-\r\n  ~\r\nuser: ann',
    'password: &shared ~',
    'password: !!str "~"',
    'password: str = "~"',
    '<add key="MailPassword" value="~" />',
    "define('DB_PASSWORD', '~');",
    'mysql -u root -p~ shop',
    "mysqldump -uroot -p'~' shop",
    'curl -s -u "ann:~" https://example.com',
    'docker login -u ann -p ~ example.com',
    'echo "~" | docker login -u ann --password-stdin',
    'sshpass -p ~ ssh -p 22 host',
    'redis-cli -h cache -a ~ ping',
    'gh secret set DEPLOY --body ~',
    'machine example.com\r\n  login ann\r\n  password ~\r\n',
    'port 6379\nrequirepass ~',
    "ALTER ROLE ann WITH LOGIN PASSWORD '~';",
    "CREATE USER ann IDENTIFIED BY '~';",
    'smtp://ann@home:~@mail',
    'ann:~@tcp(db:3306)/shop',
    'jdbc:oracle:thin:ann/~@db:1521/shop',
  ])('is found by its place in %j', (frame) => {
    expect(clean(frame.replace('~', WORD))).toBe(frame.replace('~', '[secret]'))
  })

  test.each([
    'GITHUB_TOKEN=~',
    'STRIPE_KEY=~',
    '//registry.example.com/:_authToken=~',
    'Authorization: Basic ~',
    'Use Bearer ~ for that',
    'Cookie: theme=dark; session=~',
    'https://hooks.slack.com/services/~',
    'API_KEY_STAGING=~',
    'ENV API_TOKEN ~',
    'aws configure set aws_secret_access_key ~',
    'git clone https://~@forge/shop.git',
    'Authorization: ApiKey ~',
    'Ocp-Apim-Subscription-Key: ~',
    'GET /maps?key=~&q=1',
    'curl -b "session=~" example.com',
  ])('is found in %j if it looks random', (frame) => {
    expect(clean(frame.replace('~', LONG))).toMatch(/\[secret\]/)
    expect(clean(frame.replace('~', LONG))).not.toContain(LONG.slice(-6))
  })

  test.each(['correct horse battery', 'p@ss&w0rd;#(x)', '$2b$10$abc/def', `${random(20)}/+${random(18)}`])(
    'is masked whole (%#)',
    (value) => {
      expect(clean(`PASSWORD=${value}\nA=1`)).toBe('PASSWORD=[secret]\nA=1')
      expect(clean(`password: "${value}"`)).toBe('password: "[secret]"')
    },
  )

  test.each([
    ['Server=db;Password=letmein;', 'Server=db;Password=[secret]'],
    ['password: ann.smith', 'password: [secret]'],
    ['password: summer(2026)', 'password: [secret]'],
    ['const password = `letmein`', 'const password = `[secret]`'],
    [`password="${'a'.repeat(5000)}"`, 'password="[secret]"'],
    ['Server=db; Password=let me in; User Id=ann', 'Server=db; Password=[secret]; User Id=ann'],
    ['postgres://ann:let/me+in@db/shop', 'postgres://ann:[secret]@db/shop'],
    ['secret: | \n  one\n\n  two\nuser: ann', 'secret: | \n  [secret]\nuser: ann'],
  ])('is not taken for source code (%#)', (text, expected) => {
    expect(clean(text)).toBe(expected)
  })

  test('is found under telling keys, in data and in JSON text', () => {
    const record = (word, long, number) => ({
      password: word,
      db: { clientSecret: { id: 'main', value: word }, apiKeys: [word], passcode: number },
      headers: { Authorization: long, 'x-api-key': word },
      env: [
        { name: 'DB_PASSWORD', value: word },
        { name: 'PORT', value: '80' },
      ],
      args: ['--api-key', word, '--port', '80', '--password', '--verbose'],
      left: { token: 'USDC', max_tokens: 100, nextPageToken: LONG, key: LONG, hasPassword: true, password: '' },
    })
    const [before, after] = [record(WORD, `Token ${LONG}`, 1234), record('[secret]', '[secret]', '[secret]')]
    expect(clean(before)).toEqual(after)
    expect(JSON.parse(clean(JSON.stringify(before)))).toEqual(after)
  })

  describe('a private key', () => {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-384' })
    const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }).trim()
    const lines = pem.split('\n')

    test.each([
      ['whole', pem],
      ['with CRLF', lines.join('\r\n')],
      ['with written-out breaks', lines.join('\\n')],
      ['with line numbers', lines.map((line, i) => (i ? `   ${i}\t${line}` : line)).join('\n')],
      ['without its end', lines.slice(0, 3).join('\n')],
      ['without its start', lines.slice(2).join('\n')],
    ])('is masked %s', (_, text) => {
      expect(clean(`Before.\n${text}\nAfter it.`)).toBe('Before.\n[secret]\nAfter it.')
    })

    test('is masked when it is cut inside a line, or is the value of a variable', () => {
      expect(clean(pem.slice(0, 100))).toBe('[secret]')
      expect(clean(`PRIVATE_KEY="${pem}"\nA=1`)).toBe('PRIVATE_KEY="[secret]"\nA=1')
    })

    test('is left alone where only its markers stand', () => {
      const code = `text.replace('${lines[0]}', '').replace('${lines.at(-1)}', '')`
      expect(clean(code)).toBe(code)
    })
  })
})

test.each([
  ['card no 586858759192', 'card no [card]'],
  ['SSN: 123456789', 'SSN: [ssn]'],
  ['His social security number is 900 45 6789.', 'His social security number is [ssn].'],
  ['{"customerSsn":123456789}', '{"customerSsn":"[ssn]"}'],
  ['ssh root@192.0.2.1:22', 'ssh root@[ip]:22'],
  ['http://[2001:db8::1]:80/ 10.0.0.0/8 10.0.0.1-10.0.0.9', 'http://[[ip]]:80/ [ip]/8 [ip]-[ip]'],
  ['q=%20192.0.2.1|x', 'q=%20[ip]|x'],
])('%s becomes %s', (text, expected) => {
  expect(clean(text)).toBe(expected)
})

test.each([
  ['{"phone":"~"}', '07911 123456'],
  ['Mobile: ~', '612 34 56 78'],
  ['Mobile: ~ after six', '612 34 56 78'],
  ['Phone:\n~\n', '(52) 614-207'],
  ['Tel. ~, ask for Ann', '0171 234 567 89'],
  ['Teléfono: ~', '612345678'],
  ['**Phone:** ~', '91 23 45 67'],
  ['<phone>~</phone>', '91234567'],
  ['Phone (home): ~', '06.12.34.56.78'],
  ['Fax: ~', '+99 123 4567'],
  ['Can you call me on ~?', '9123 4567'],
  ['You can call ~', '0612 345 678'],
  ['Desk: ~', '318 2746'],
  ['~ (mobile)', '612 34 56 78'],
  ['~-Fax', '07700 900 966'],
  ['Madrid 28013\n~ (mobile)', '612 34 56 78'],
  ['Madrid 28013\r\n~ (mobile)', '612 34 56 78'],
  ['phone ~ 12 times', '2025550143'],
])('a labelled phone of any country is found by default: %j with %s', (frame, number) => {
  expect(byDefault(frame.replace('~', number))).toBe(frame.replace('~', '[phone]'))
})

test.each(['675964982648', '6759 6498 2648', '501800000009', '180000000000002', '2131 0000 0000 001'])(
  'the short card %s is found by default',
  (card) => {
    expect(byDefault(`Paid by ${card}.`)).toBe('Paid by [card].')
  },
)

test.each([
  ...['123456789', '123 45 6789', '000-12-3456', 'order 123-45-6789', '1-123-45-6789', '4821-37-9056'],
  ...[
    'version 1.2.3.4',
    'v1.2.3.4',
    '{"appVersion":"10.0.1.2"}',
    'Chrome/120.0.0.0',
    'lib==1.2.3.4',
    'lib-1.2.3.4.jar',
  ],
  ...['1.2.3.4.5', '1.2.3.256', '1.299.000.000', '12:30:45', '2026-01-31T09:00:00+01:00', '00:1a:2b:3c:4d:5e'],
  ...['a[1::2]', 'a[1000::2]', 'a[::1]', 'Face::add', 'std::vector', 'x :: y', '01:23:45:67:89:ab:cd:ef'],
  ...['{"phone_id":12345678}', '{"phone":{"id":12345678}}', 'tool call 12345678', '{"text":"1767225600000"}'],
  ...['phone 1299.00', 'The phone is 1 299 000 IDR', 'reach 10 000 000', 'Phone: 2026-01-31', 'Work: 2019-2024'],
  ...['order 675964982648', '123456789015', '1800000000000', '{"phoneUpdatedAt":1767225600000}'],
  ...[
    'password: string',
    'password = request.form.password',
    'const token = await getToken(id2)',
    'f(password=password)',
  ],
  ...['PASSWORD=', 'PASSWORD=$DB_PASSWORD', 'api_key: <your key>', 'password: ********', 'if (password == other)'],
  ...['The password is wrong.', 'Password: see the note', 'Reset your password today', 'PWD=/home/ann2/projects'],
  ...[
    'self.password = given',
    'password = parts[2]',
    "ask('Password: ', echo)",
    '{ secret: [] }',
    '586858759192',
    '6759 6498 2648 0001',
  ],
  ...['max_tokens=4096', 'PASSWORD_MIN_LENGTH=8', `PUBLIC_KEY=${LONG}`, `commit ${random(40, '0a1b2c')}`],
  ...['mysql -u root -p shop', 'mysql -P3306 -p"$PW"', 'docker run -p 80:80 web', 'curl -u ann:$PW x', 'mkdir -p a'],
  ...['Set DB_PASSWORD first', `API_KEY_ID=${LONG}`, 'postgres://db:5432/shop?user=ann@home', 'curl -b jar.txt x'],
  'curl -u "ann:" example.com -d "a"',
  ...['sk-learn-is-a-library-for-python', 'the bearer of bad news', 'http://localhost:3000/@ann'],
])('%s stays intact', (text) => {
  expect(clean(text)).toBe(text)
})

test('redacting again changes nothing', () => {
  const labels = ['password=', 'PASSWORD=', 'token: ', 'secret is ', 'ssn ', 'phone: ', '://a:', '@', 'Bearer ']
  const pieces = [...cases.map(([, value]) => value), ...labels, WORD, '612 34 56', ...' \n"\'.:,-7']
  let seed = 1
  const pick = () => {
    seed = (seed * 48271) % 2147483647
    return pieces[seed % pieces.length]
  }
  for (let i = 0; i < 2000; i++) {
    const once = clean(Array.from({ length: 6 }, pick).join(''))
    expect(clean(once)).toBe(once)
  }
})

// At this length a quadratic scan would outlast the test.
test.each([
  ...['token=', 'token=a(', 'token="', 'token>', 'TOKEN=a ', 'eyJ-', '%20eyJ', '://a:', 'Bearer ', 'a:', '1.', ' '],
  ...['curl ', 'mysql -p', 'echo ', 'echo a | ', 'secret: |\n ', 'secret: &a ', ';pwd=a', 'redis://a:'],
  ...['BEGIN', 'END'].map((side) => `-----${side} PRIVATE ${'KEY'}-----`),
])('200,000 characters of %j are got through', async (unit) => {
  const own = await redactor({ kinds: ['secret', 'ssn', 'ip'] })
  expect(own(`${unit.repeat(200_000 / unit.length)}\n; 192.0.2.1`).slice(-6)).toBe('; [ip]')
})

test('a source map of many megabytes, which starts like a token, is left alone', async () => {
  const map = `base64,eyJ${'a1'.repeat(5e6)}`
  expect((await redactor({ kinds: ['secret'] }))(map) === map).toBe(true)
})

test.each([
  ['sk-ant-~', '[secret]'],
  ['ghp_~', '[secret]'],
  ['Authorization: Bearer ~', 'Authorization: Bearer [secret]'],
  ['?sig=~', '?sig=[secret]'],
  [`-----BEGIN PRIVATE ${'KEY'}-----\n~`, '[secret]'],
  [`~\n-----END PRIVATE ${'KEY'}-----`, '[secret]'],
])('a secret of ten megabytes in %j is masked whole', async (frame, expected) => {
  const own = await redactor({ kinds: ['secret'] })
  expect(own(frame.replace('~', 'a1'.repeat(5e6))).slice(0, 100)).toBe(expected)
})

test('redact masks a file that a tool has read', async () => {
  const { call } = rig([redact({ kinds: ['secret', 'ip'] })])
  const { result } = await call('read', {}, { tool: () => `HOST=192.0.2.1\nPASSWORD=${WORD}` })
  expect(result).toBe('HOST=[ip]\nPASSWORD=[secret]')
})
