import { once } from 'node:events'
import { rmSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import { createGate } from '@reins/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createInbox } from '../dist/index.js'
import { agents, cli, start, TOKENS } from './rig.ts'

const bearer = (token) => ({ authorization: `Bearer ${token}` })
const JSON_TYPE = { 'content-type': 'application/json' }

/** Unlike fetch, it sends any Host, and sends a body in chunks with no length. */
async function raw(url, headers, body) {
  const sent = request(url, { method: body ? 'POST' : 'GET', headers, agent: false })
  if (body) sent.write(body)
  const [response] = await once(sent.end(), 'response')
  sent.on('error', () => {}).destroy()
  return response.statusCode
}

describe('serve', () => {
  const yes = (link, { id, digest }, token) =>
    fetch(new URL(`api/approvals/${id}/answer`, link), {
      method: 'POST',
      headers: { ...bearer(token), ...JSON_TYPE },
      body: JSON.stringify({ response: true, digest }),
    }).then((response) => response.json())

  test('binds to loopback and prints a new token, which stands for the system user', async () => {
    const { path, pause } = agents()
    const [first, second] = await Promise.all([start(['serve', '--store', path]), start(['serve', '--store', path])])
    const [token, other] = [first, second].map(
      ({ link }) => /^http:\/\/127\.0\.0\.1:\d+\/#token=(.{32})$/.exec(link)[1],
    )
    const api = new URL('api/approvals', first.link)
    expect([await raw(api, {}), await raw(api, bearer(other)), await raw(api, bearer(token))]).toEqual([401, 401, 200])
    expect(await raw(`${api}?token=${token}`, {})).toBe(401)
    expect((await yes(first.link, await pause('refund', {}), token)).answer.by).toBe(userInfo().username)
    expect(await first.stop()).toEqual([0, null])
  })

  test('does not print a configured token', async () => {
    const { path, pause } = agents()
    const { link } = await start(['serve', '--store', path, '--by', 'finance'], { REINS_INBOX_TOKEN: TOKENS.lead })
    expect(link).toMatch(/:\d+\/$/)
    expect((await yes(link, await pause('refund', {}), TOKENS.lead)).answer.by).toBe('finance')
  })

  test('named tokens set `by`, from a file with a BOM and CRLF', async () => {
    const { path, folder, pause } = agents()
    const file = join(folder, 'tokens.json')
    writeFileSync(file, `\ufeff${JSON.stringify(TOKENS, null, 2).replaceAll('\n', '\r\n')}`)
    const { link } = await start(['serve', '--store', path, '--tokens', file])
    for (const [name, token] of Object.entries(TOKENS)) {
      expect((await yes(link, await pause('refund', {}), token)).answer.by).toBe(name)
    }
  })

  test('refuses a foreign Host and a long body of unstated length', async () => {
    const { path } = agents()
    const { link } = await start(['serve', '--store', path, '--token', TOKENS.lead, '--allow-host', 'Inbox.example'])
    const api = `${link}api/approvals`
    const as = (host, url = api) => raw(url, { ...bearer(TOKENS.lead), host })
    expect([await as('localhost:1'), await as('inbox.example')]).toEqual([200, 200])
    expect([await as('other.example'), await as('localhost.example'), await as('other.example', link)]).toEqual([
      403, 403, 403,
    ])
    expect(await raw(`${api}/x/answer`, { ...bearer(TOKENS.lead), ...JSON_TYPE }, ' '.repeat(2 ** 20 + 1))).toBe(413)
  })

  test('a SQLite file that is deleted under it is an outage, not an empty inbox', async () => {
    const { path } = agents()
    const { link } = await start(['serve', '--store', path, '--token', TOKENS.lead])
    rmSync(path)
    expect(await raw(`${link}api/approvals`, bearer(TOKENS.lead))).toBe(503)
  })

  test('says why it cannot start, and quotes no token', async () => {
    const { path, folder } = agents()
    const { link } = await start(['serve', '--store', path])
    const file = join(folder, 'tokens.json')
    writeFileSync(file, `lead=${TOKENS.lead}`)
    const reversed = join(folder, 'reversed.json')
    writeFileSync(reversed, JSON.stringify({ auditor: TOKENS.auditor, [TOKENS.lead]: 'lead' }))
    for (const [flags, cause] of [
      [['--port', new URL(link).port], 'EADDRINUSE'],
      [['--port', '70000'], '0 to 65535'],
      [['--token', ''], 'at least 16'],
      [['--tokens', reversed], 'in entry 2, a token must be'],
      [['--tokens', file], 'must be JSON'],
    ]) {
      const { code, stderr } = await cli(['serve', '--store', path, ...flags])
      expect([code, stderr]).toEqual([2, expect.stringContaining(cause)])
      expect(stderr).not.toContain(TOKENS.lead)
    }
  })
})

describe('createInbox', () => {
  async function setUp(options = { tokens: TOKENS }) {
    const side = agents()
    const inbox = createInbox({ gate: side.gate, ...options })
    const send = (method, path, body, headers) =>
      inbox(
        new Request(`http://localhost${path}`, {
          method,
          headers: { ...bearer(TOKENS.lead), ...JSON_TYPE, ...headers },
          body: typeof body === 'string' ? body : JSON.stringify(body),
        }),
      )
    const call = await side.pause('refund', { amount: 5 })
    const answer = (body, headers) =>
      send(
        'POST',
        `${options.basePath ?? ''}/api/approvals/${call.id}/answer`,
        typeof body === 'string' ? body : { response: true, digest: call.digest, ...body },
        headers,
      )
    return { ...side, send, call, answer, status: async () => (await side.gate.get(call.id)).status }
  }

  test('every route of the API needs a token', async () => {
    const { send, call } = await setUp()
    const one = `approvals/${call.id}`
    const routes = ['GET overview', 'GET approvals', `GET ${one}`, `POST ${one}/answer`, `POST ${one}/reconcile`]
    for (const route of [
      ...routes,
      'GET trust',
      'DELETE trust/x',
      'GET history.csv',
      `GET ${one}/report`,
      'GET demo/chat',
    ]) {
      const [method, path] = route.split(' ')
      for (const authorization of ['', 'Bearer', TOKENS.lead, `Bearer ${TOKENS.lead}x`]) {
        expect((await send(method, `/api/${path}`, undefined, { authorization })).status, route).toBe(401)
      }
    }
  })

  test.each([
    ['a wrong digest', { digest: 'f'.repeat(64) }, {}, 409],
    ['no digest', { digest: undefined }, {}, 400],
    ['a name of its own', { by: 'the boss' }, {}, 400],
    ['an edit under the wrong key', { arguments: { amount: 1 } }, {}, 400],
    ['a word that is neither yes nor no', { response: 'sure' }, {}, 400],
    ['a number that would be rounded', '{"response":true,"digest":"","input":{"id":9007199254740993}}', {}, 400],
    ['broken JSON', '{', {}, 400],
    ['a body over 1 MiB', { reason: 'x'.repeat(2 ** 20) }, {}, 413],
    ['the type of a form', {}, { 'content-type': 'text/plain' }, 415],
    ['another site', {}, { 'sec-fetch-site': 'cross-site' }, 403],
    ['another port', {}, { 'sec-fetch-site': 'same-site' }, 403],
    ['another origin', {}, { origin: 'http://localhost:81' }, 403],
    ['a sandboxed origin', {}, { origin: 'null' }, 403],
  ])('an answer with %s changes nothing', async (_, body, headers, code) => {
    const { answer, status } = await setUp()
    const response = await answer(body, headers)
    expect([response.status, await status()]).toEqual([code, 'pending'])
    expect(response.headers.has('access-control-allow-origin')).toBe(false)
    expect((await answer({ response: ' Yes' }, { origin: 'http://localhost' })).status).toBe(200)
    expect(await status()).toBe('answered')
  })

  test('a second, different answer is told who decided', async () => {
    const { answer } = await setUp()
    await answer({})
    const late = await answer({ response: false }, bearer(TOKENS.auditor))
    expect(late.status).toBe(409)
    expect((await late.json()).error).toEqual({ code: 'already_decided', message: expect.stringMatching(/^lead /) })
  })

  test('a reconciliation’s `result` reaches the model unchanged', async () => {
    const { send, call, strand } = await setUp()
    await strand(call)
    const reconcile = (body) =>
      send('POST', `/api/approvals/${call.id}/reconcile`, { ran: true, result: 'Paid', ...body })
    expect([(await reconcile({ note: 'Seen' })).status, (await reconcile({})).status]).toEqual([400, 200])
    expect((await call.resume()).result).toBe('Paid')
  })

  test('an export that the store cuts short is an error, not a shorter file', async () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => log.mockRestore())
    const { gate, pause } = agents({ store: undefined })
    for (let n = 0; n < 201; n++) await gate.decide((await pause('refund', {})).id, { response: false, by: 'lead' })
    let pagesLeft = 1
    const list = (query) => (pagesLeft-- > 0 ? gate.store.list(query) : Promise.reject(Error('down')))
    const { send } = await setUp({
      tokens: TOKENS,
      gate: createGate({ handlers: [], store: { get: list, put: list, list } }),
    })
    expect((await send('GET', '/api/history.csv')).status).toBe(503)
  })

  test('every response has the strict policy and is not cached', async () => {
    const { send } = await setUp()
    const paths = ['/', '/inbox.js', '/api/approvals', '/api/approvals/x', '/api/approvals?after=x', '/bin.js']
    const responses = await Promise.all(paths.map((path) => send('GET', path)))
    expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 404, 400, 404])
    for (const { headers } of responses) {
      expect(headers.get('content-security-policy')).toMatch(
        /^default-src 'none'; script-src 'self';.*ancestors 'none'/,
      )
      expect(headers.get('content-security-policy')).not.toMatch(/unsafe|\*|data:/)
      expect(headers.get('cache-control')).toBe('no-store')
    }
  })

  test('under a path, `authenticate` names who answers, and anything but a name is refused', async () => {
    let who: unknown
    const { send, answer } = await setUp({ basePath: '/ops/inbox', authenticate: async () => who })
    for (who of [undefined, null, '', ' ', true, { name: 'finance' }]) expect((await answer({})).status).toBe(401)
    who = 'finance'
    expect((await (await answer({})).json()).answer.by).toBe('finance')
    expect(await (await send('GET', '/ops/inbox')).text()).toContain('src="./inbox/inbox.js"')
    expect(await (await send('GET', '/ops/inbox/')).text()).toContain('src="./inbox.js"')
    expect((await send('GET', '/api/approvals')).status).toBe(404)
  })

  test('what a store or `authenticate` throws goes to the log, not to the client', async () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => log.mockRestore())
    const fail = () => Promise.reject(new Error('db.internal is down'))
    const gate = createGate({ handlers: [], store: { get: fail, put: fail, list: fail } })
    for (const [options, code] of [
      [{ authenticate: fail }, 500],
      [{ gate, tokens: TOKENS }, 503],
    ]) {
      const response = await (await setUp(options)).answer({})
      expect([response.status, await response.text()]).toEqual([code, expect.not.stringContaining('db.internal')])
    }
    expect(log.mock.calls.join()).toContain('db.internal')
  })

  test.each([
    [{}, 'either `tokens` or `authenticate`'],
    [{ tokens: TOKENS, authenticate: () => 'finance' }, 'either `tokens` or `authenticate`'],
    [{ tokens: {} }, 'at least one person'],
    [{ tokens: { finance: undefined } }, 'at least 16'],
    [{ tokens: { finance: TOKENS.lead, legal: TOKENS.lead } }, 'share a token'],
    [{ tokens: TOKENS, hosts: ['https://inbox.example'] }, 'bare host name'],
    [{ tokens: TOKENS, basePath: 'inbox' }, 'such as /inbox'],
    [{ tokens: TOKENS, reconcileRole: [] }, 'name of a role'],
    [{ tokens: TOKENS, auditorRole: ' ' }, 'name of a role'],
    [{ tokens: TOKENS, basepath: '/inbox' }, 'basepath'],
  ])('%j is refused at set-up', (options, cause) => {
    expect(() => createInbox({ gate: createGate({ handlers: [] }), ...options })).toThrow(cause)
  })
})
