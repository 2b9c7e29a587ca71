import { expect, test } from 'vitest'
import { slackActions } from '../../src/index.ts'
import { finance, refunds } from './refunds.ts'
import { SIGNING_SECRET, slackMock } from './slack-mock.ts'

const PEOPLE = new Map([
  ['U_ANN', { by: 'ann', roles: ['finance'] }],
  ['U_BO', { by: 'bo', roles: ['finance'] }],
  ['U_SAM', { by: 'sam', roles: ['sales'] }],
  ['U_CUSTOMER', { by: 'Customer', roles: ['finance'] }],
])

async function setUp(options) {
  const mock = await slackMock()
  const desk = refunds()
  const approval = await desk.ask()
  await desk.deliver(mock.notifier({ inboxUrl: 'https://desk.example/inbox' }))
  const errors = []
  const pending = []
  const handle = slackActions({
    gate: desk.gate,
    signingSecret: SIGNING_SECRET,
    identify: ({ id, teamId }) => (teamId === 'T0123' ? PEOPLE.get(id) : undefined),
    onError: (error) => errors.push(error),
    waitUntil: (work) => pending.push(work),
    ...options,
  })
  const settled = () => Promise.all(pending)
  async function click(...given) {
    const { status } = await handle(mock.click(...given))
    await settled()
    return status
  }
  const now = () => desk.gate.get(approval.id)
  return { ...desk, ...mock.messages[0].buttons, mock, approval, errors, handle, click, settled, now }
}

test('two people approve, repeated clicks count once, and the refund is paid once', async () => {
  const { click, Approve, now, run, approval, paid, mock } = await setUp()
  expect(await Promise.all([click(Approve, 'U_ANN'), click(Approve, 'U_ANN')])).toEqual([200, 200])
  expect(await now()).toMatchObject({ status: 'pending', votes: [{ by: 'ann', roles: ['finance'] }] })
  await click(Approve, 'U_BO')
  await run(approval)
  await click(Approve, 'U_BO')
  await run(approval)
  expect(paid).toEqual([{ amount: 500 }])
  expect(mock.told).toEqual([])
})

test('Reject ends the call, and whoever approves afterwards is told', async () => {
  const { click, Approve, Reject, now, mock } = await setUp()
  await click(Reject, 'U_ANN')
  await click(Approve, 'U_BO')
  expect(await now()).toMatchObject({ status: 'rejected', answer: { by: 'ann' } })
  expect(mock.told).toMatchObject([{ text: expect.stringMatching(/not counted.*ann/) }])
})

test.each([
  ['another secret', { secret: 'other' }],
  ['a changed body', { alter: (body) => body.replace('U_ANN', 'U_BO') }],
  ['an old timestamp', { ageSeconds: 310 }],
  ['a timestamp in the future', { ageSeconds: -400 }],
])('%s changes nothing, and gets no reply', async (_, signing) => {
  const { click, Approve, now, approval, mock } = await setUp()
  expect(await click(Approve, 'U_ANN', signing)).toBe(401)
  expect(await now()).toEqual(approval)
  expect(mock.told).toEqual([])
})

test.each([
  ['U_STRANGER', 'does not know your Slack account'],
  ['U_SAM', 'It waits for 2 people with the role finance'],
  ['U_CUSTOMER', 'asked for this call'],
])('%s changes nothing, and alone is told why', async (user, words) => {
  const { click, Approve, now, approval, mock } = await setUp()
  expect(await click(Approve, user)).toBe(200)
  expect(await now()).toEqual(approval)
  expect(mock.told).toMatchObject([
    { response_type: 'ephemeral', replace_original: false, text: expect.stringContaining(words) },
  ])
})

test('a click counts only for the arguments that its message showed', async () => {
  const { click, Approve, now, approval, gate, mock, deliver } = await setUp()
  const edited = await gate.decide(approval.id, finance('ann', { input: { amount: 9000 } }))
  await click(Approve, 'U_BO')
  await click({ ...Approve, value: `${edited.id}:${approval.digest}` }, 'U_BO')
  expect(await now()).toEqual(edited)
  expect(mock.told.map(({ text }) => text.includes('has changed'))).toEqual([true, true])
  await deliver(mock.notifier())
  await click(mock.messages[0].buttons.Approve, 'U_BO')
  expect(await now()).toMatchObject({ status: 'answered', toolUse: { input: { amount: 9000 } } })
})

test('a click is acknowledged while identify still waits, and is recorded afterwards', async () => {
  const person = Promise.withResolvers()
  const { handle, Approve, now, mock, settled } = await setUp({ identify: () => person.promise })
  expect((await handle(mock.click(Approve, 'U_ANN'))).status).toBe(200)
  person.resolve(PEOPLE.get('U_ANN'))
  await settled()
  expect((await now()).votes).toHaveLength(1)
  expect(mock.told.map(({ text }) => text.match(/not been recorded yet|now been recorded/)[0])).toEqual([
    'not been recorded yet',
    'now been recorded',
  ])
})

test.each([
  ['identify throws', { identify: () => Promise.reject(new Error('disk full')) }, false],
  ['identify names nobody', { identify: () => ({ roles: ['finance'] }) }, false],
  ['the store fails', {}, true],
])('if %s, the person is asked to click again and the operator gets the error', async (_, options, storeFails) => {
  const { click, Approve, now, approval, mock, errors, store } = await setUp(options)
  store.fails = () => storeFails
  await click(Approve, 'U_ANN')
  expect(await now()).toEqual(approval)
  expect(errors).toHaveLength(1)
  expect(mock.told).toMatchObject([{ text: expect.stringContaining('Click again') }])
  expect(mock.told[0].text).not.toContain('disk full')
})

test('a waitUntil that throws does not lose the acknowledgement', async () => {
  const waitUntil = () => {
    throw new Error('outside a request')
  }
  const { click, Approve, errors } = await setUp({ waitUntil })
  expect(await click(Approve, 'U_ANN')).toBe(200)
  expect(errors).toMatchObject([{ message: 'outside a request' }])
})

test('whatever is not a click on Approve or Reject changes nothing', async () => {
  const { handle, mock, Approve, now, approval, ...desk } = await setUp()
  const { url } = mock.signed('')
  const requests = [
    mock.click(desk['Open in the inbox'], 'U_ANN'),
    mock.signed('{"type":"shortcut"}'),
    mock.signed('{'),
    mock.click({ ...Approve, value: approval.id }, 'U_ANN'),
    mock.signed('x'.repeat(1_000_001)),
    new Request(url, { method: 'POST', body: 'payload={}' }),
    new Request(url),
  ]
  const responses = await Promise.all(requests.map(handle))
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 400, 400, 413, 401, 405])
  expect(await now()).toEqual(approval)
})

test.each(['signingSecret', 'identify', 'gate'])('a missing %s is refused at set-up', async (option) => {
  await expect(setUp({ [option]: undefined })).rejects.toThrow(`slackActions: ${option} must`)
})
