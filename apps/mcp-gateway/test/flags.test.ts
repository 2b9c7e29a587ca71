// Flags, variables and tokens files that must stop the start. The config is missing, so nothing can start by mistake.
import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { readListenOptions } from '../src/http/options.ts'
import { readTokens } from '../src/http/tokens.ts'
import { readRemoteServer } from '../src/remote/address.ts'
import { BIN, project } from './rig.ts'

const SECRET = 'ghp_0123456789abcdefXYZ'
const SERVER = 'https://mcp.example/mcp'
const safely = (pattern) => expect.toSatisfy(({ message }) => pattern.test(message) && !message.includes(SECRET))

test.each([
  [['--listen', '0', 'server'], /give --tokens/],
  [['--listen', '0', '--no-auth', '--tokens', 'a.json', 'server'], /cannot be used with/],
  [['--listen', '0', '--tokens', 'a.json', '--principal', 'ann', 'server'], /cannot be used with/],
  [['--tokens', 'a.json', 'server'], /--tokens needs --listen/],
  [['--bearer-env', 'KEY', 'server'], /need a URL/],
  [[SERVER, '--listen', '0'], /options before it/],
])('%j is refused', async (args, message) => {
  const run = promisify(execFile)(process.execPath, [BIN, '--config', 'missing.ts', ...args])
  await expect(run).rejects.toMatchObject({ code: 2, stderr: expect.stringMatching(message) })
})

test.each([
  [SERVER, { bearerEnv: 'NO_SUCH_KEY' }, /NO_SUCH_KEY is not set/],
  [SERVER, { bearerEnv: SECRET }, /--bearer-env: .* is not set/],
  [SERVER, { headerEnv: [`X-Key=${SECRET}`] }, /X-Key: .* is not set/],
  [SERVER, { headerEnv: [`Authorization: Bearer ${SECRET}`] }, /such as X-Api-Key=SERVER_KEY/],
  [SERVER, { headerEnv: ['X-Key=TWO_LINES'] }, /TWO_LINES must hold one line/],
  [SERVER, { headerEnv: ['Mcp-Session-Id=GOOD_KEY'] }, /the protocol sets/],
  [SERVER, { headerEnv: ['Authorization=GOOD_KEY'], bearerEnv: 'GOOD_KEY' }, /given twice/],
  [`https://me:${SECRET}@mcp.example`, {}, /user or a password/],
  [`https://[${SECRET}`, {}, /not valid/],
])('the server %s with %j is refused', async (url, flags, message) => {
  vi.stubEnv('GOOD_KEY', SECRET).stubEnv('TWO_LINES', `${SECRET}\nX-Other: 1`)
  onTestFinished(() => void vi.unstubAllEnvs())
  await expect(async () => readRemoteServer(url, flags)).rejects.toEqual(safely(message))
})

test('no tokens are needed only on loopback', async () => {
  const read = (host, more) => readListenOptions(0, { host, auth: false, ...more })
  for (const host of ['127.0.0.1', '::1', 'LocalHost']) expect((await read(host)).authenticate).toBeUndefined()
  for (const host of ['0.0.0.0', '::', '0', '127.0.0.1.example'])
    await expect(read(host)).rejects.toThrow('only for loopback')
  await expect(read('')).rejects.toThrow('no host name')
  for (const origin of [
    '*',
    'app.example',
    'https://*.example',
    'https://app.example/page',
    'file://',
    'localhost:3000',
    'tauri://a/b',
  ])
    await expect(read('::1', { allowOrigin: [origin] })).rejects.toThrow('no origin')
})

function tokensIn(content) {
  const file = project('[]').path('tokens.json')
  writeFileSync(file, content)
  return readTokens(file)
}

test('a tokens file may be saved on Windows', async () => {
  const authenticate = await tokensIn(`\uFEFF\r\n{\r\n  "Zoë": "${SECRET}"\r\n}\r\n\r\n`)
  const headers = [`Bearer ${SECRET}`, `bearer  ${SECRET}`, `Bearer ${SECRET.toLowerCase()}`, 'Bearer ', undefined]
  expect(headers.map(authenticate)).toEqual(['Zoë', 'Zoë', undefined, undefined, undefined])
})

test.each([
  [`{ "ann": ${SECRET} }`, /must be JSON/],
  [`["${SECRET}"]`, /must be JSON/],
  ['', /is empty/],
  ['{}', /names no principal/],
  [`{ "${SECRET}": "ann" }`, /entry 1, the token must be/],
  [`{ " ": "${SECRET}" }`, /principal is blank/],
  [`{ "ann": "${SECRET}", "bob": "${SECRET}" }`, /entry 2, the token is that of an earlier/],
])('the tokens file %s is refused', async (content, message) => {
  await expect(tokensIn(content)).rejects.toEqual(safely(message))
})
