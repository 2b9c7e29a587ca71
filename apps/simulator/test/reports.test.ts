import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { confirm, deny, guide, proceed, transform } from '@reins/core'
import { redact } from '@reins/handlers'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { launchBrowser } from '../../../tooling/browser.ts'
import { available } from '../../../tooling/services.ts'
import { checkHandlers, formatHtml, formatJunit, replay, runScenarios } from '../src/index.ts'
import { sim } from './launch.ts'
import { jsonLines, ran, user } from './logs.ts'
import { scratch } from './scratch.ts'

const MARKUP = `"'></dd></title><img src=x onerror=alert(1)><script>alert(1)</script>]]>&amp;`
const HOSTILE = `${MARKUP}\x00\x1b[2J\u202e\ud800\uffff`

const on = (name, applies, action) => ({
  name,
  beforeToolCall: ({ toolUse }) => (applies(toolUse.input.amount) ? action : proceed()),
})
const round = transform(({ toolUse: { input } }) => {
  input.amount = Math.floor(input.amount)
})
const config = {
  handlers: [
    on('round', (n) => n % 1, round),
    on('cap', (n) => n > 1000, deny('Too much.')),
    on('ask', (n) => n > 100, confirm('Sure?')),
  ],
}
const hiding = {
  handlers: [
    redact({ at: ['results'] }),
    { name: 'vault', afterToolCall: ({ toolUse }) => (toolUse.name === 'vault' ? deny('Secret.') : proceed()) },
  ],
}
const pay = (amount) => ({ name: 'pay', input: { amount } })
const pays = (...amounts) => [user('Pay.'), ...amounts.flatMap((amount) => ran('pay', { amount }))]
const replayed = (text, config, options) =>
  replay(scratch({ log: text })('log'), config, { timelines: true, ...options })
const checked = (name = 'small') =>
  checkHandlers({
    seed: 1,
    runs: 100,
    config: () => ({
      ...config,
      tools: [{ name: 'pay', inputSchema: { type: 'object', properties: { amount: { type: 'number' } } } }],
      invariants: { [name]: ({ executed }) => executed.every(({ input }) => !(input.amount > 100)), true: () => true },
    }),
  })

describe.runIf(available('chromium'))('in Chromium', () => {
  let browser: Awaited<ReturnType<typeof launchBrowser>>
  beforeAll(async () => {
    browser = await launchBrowser()
  })
  afterAll(() => browser.close())

  async function open(report, options) {
    const page = await browser.newPage(options)
    onTestFinished(() => page.close())
    const noise = []
    page.on('console', (message) => noise.push(message.text())).on('request', (request) => noise.push(request.url()))
    const url = pathToFileURL(scratch({ 'page.html': formatHtml(report) })('page.html')).href
    await page.goto(url)
    expect(noise).toEqual([url])
    const texts = async (selector) => (await page.locator(selector).allTextContents()).map((text) => text.trim())
    return { page, texts }
  }

  async function parseXml(xml) {
    const page = await browser.newPage()
    onTestFinished(() => page.close())
    return page.evaluate((text) => {
      const root = new DOMParser().parseFromString(text, 'text/xml')
      const cases = [...root.querySelectorAll('testcase')].map((each) => [
        each.getAttribute('name'),
        each.querySelector('failure')?.textContent,
      ])
      const failures = root.documentElement.getAttribute('failures')
      return { error: root.querySelector('parsererror')?.textContent, failures, cases }
    }, xml)
  }

  test('a run shows verdicts, skipped handlers, pauses, and the diff of each call', async () => {
    const scenario = {
      prompt: 'Go',
      model: [{ calls: [pay(1), pay(2.5), pay(200), pay(5000)] }],
      answers: [{ edit: { amount: 150 } }],
    }
    const { texts } = await open(await runScenarios([scenario], { config }))
    expect(await texts('h1')).toEqual(['1 of 1 scenario passed'])
    expect(await texts('.grid thead th')).toEqual(['Tool', 'Calls', 'round', 'cap', 'ask'])
    expect(await texts('.gate > summary .tag')).toEqual(['ran', 'ran', 'paused', 'blocked', 'ran'])
    expect(await texts('dt:has(+ dd .skipped)')).toEqual(['ask'])
    expect(await texts('del, ins')).toEqual(['2.5', '2', '200', '150'])
  })

  test('a replay shows the same, and the filter keeps the conversations with a verdict', async () => {
    const { page, texts } = await open(await replayed(jsonLines(pays(1), pays(2.5, 200), pays(5000)), config))
    expect(await texts('.grid tbody td')).toEqual(['4', '1 transform', '1 deny', '1 confirm'])
    expect(await texts('.gate > summary .tag')).toEqual(['would run', 'would pause', 'would be blocked', 'would run'])
    expect(await texts('dt:has(+ dd .skipped)')).toEqual(['ask'])
    expect(await texts('del, ins')).toEqual(['2.5', '2'])
    await page.getByLabel('deny').check()
    expect(await texts('.story:visible .where')).toEqual(['log:3'])
  })

  test('a check shows its finding, and the diff of a call that it made', async () => {
    const { texts } = await open(await checked())
    expect(await texts('.story[open] .title')).toContain('small')
    const invariants = { whole: ({ executed }) => !executed.some(({ input }) => input.stamped) }
    const handlers = [
      on(
        'stamp',
        () => true,
        transform(({ toolUse }) => Object.assign(toolUse.input, { stamped: 1 })),
      ),
    ]
    const stamped = await open(await checkHandlers({ config: () => ({ handlers, invariants }), seed: 1, runs: 20 }))
    expect(await stamped.texts('p:has(ins)')).toEqual(['stamped:  1'])
  })

  test('text from a log stays text, and a narrow dark page does not scroll sideways', async () => {
    const messages = [user(HOSTILE), ...ran(HOSTILE, { [HOSTILE]: 'x'.repeat(900) })]
    const log = jsonLines({ id: HOSTILE, messages }, [{ role: HOSTILE }])
    const report = await replayed(log, { handlers: [on(HOSTILE, () => true, guide(HOSTILE))] }, { against: config })
    const { page, texts } = await open(report, { colorScheme: 'dark', viewport: { width: 380, height: 700 } })
    expect(await page.locator('img, script').count()).toBe(0)
    expect(await texts('.user p')).toEqual([`${MARKUP}\\u0000\\u001b[2J\\u202e\\ud800\uffff`])
    await page.locator('.story > summary').click()
    expect(
      await page.evaluate(() => [
        getComputedStyle(document.documentElement).backgroundColor,
        document.body.scrollWidth,
      ]),
    ).toEqual(['rgb(18, 21, 20)', 380])
  })

  test('a timeline shows results as the model read them, and keeps line breaks', async () => {
    const scenario = {
      prompt: 'One\r\n\r\nTwo',
      model: [{ calls: [{ name: 'look', input: { body: 'a\nb' } }, { name: 'vault' }, { name: 'bank' }] }, 'x\ny'],
      results: {
        look: { returns: `pat@example.com\n${MARKUP}` },
        vault: { returns: 'hunter2' },
        bank: { throws: 'No pat@example.com' },
      },
    }
    const report = await runScenarios([scenario], { config: hiding })
    const { page, texts } = await open(report)
    expect(await texts('.result')).toEqual([
      `look [email]\n${MARKUP}`,
      'vault error DENIED: Secret.\nThe tool ran, and its result was withheld.',
      'bank error No [email]',
    ])
    expect(formatHtml(report)).not.toMatch(/pat@example|hunter2/)
    await page.locator('.story > summary').click()
    const laidOut = await page.locator('.timeline > li > div > p').allInnerTexts()
    expect(laidOut).toEqual(expect.arrayContaining(['One\n\nTwo', 'look {"body":"a\\n\nb"}', 'x\ny']))
  })

  const maskRequest = transform(({ messages }) => {
    for (const block of messages.flatMap(({ content }) => content))
      if (block.type === 'toolResult') block.content = [{ type: 'text', text: `${block.content[0].text.length} long` }]
  })
  test.each([
    ['no handler', [], ['look pat@example.com\nBye', 'vault hunter2', 'pay paid']],
    ['handlers on results and calls', [...hiding.handlers, ...config.handlers], ['look [email]\nBye']],
    ['a Transform of requests', [{ name: 'h', beforeModelCall: () => maskRequest }], ['look 19 long', 'vault 7 long']],
    ['requests that are denied', [{ name: 'h', beforeModelCall: () => deny('No.') }], []],
  ])('with %s, a replay shows what the model would have read', async (_, handlers, expected) => {
    const calls = [
      ran('look', {}, 'pat@example.com\nBye'),
      ran('vault', {}, 'hunter2'),
      ran('pay', { amount: 5000 }, 'paid'),
    ]
    const { texts } = await open(await replayed(jsonLines([user('Go'), ...calls.flat()]), { handlers }))
    expect(await texts('.result')).toEqual(expected)
  })

  const LONG = 'require-provenance:update_reservation_flights,update_reservation_baggages:payment_id'
  const wordy = { handlers: [on(LONG, (n) => n > 100, deny('The amount is over the limit. '.repeat(4)))] }
  test.each([
    [
      'run',
      () => runScenarios([{ prompt: LONG, model: { calls: pay(5000) }, expect: { ran: 'pay' } }], { config: wordy }),
    ],
    ['check', () => checked(LONG)],
    ['replay', () => replayed(jsonLines(pays(1, 200), [{ role: LONG }]), wordy, { against: config })],
  ])('on a phone, nothing on a %s page is cut off or squeezed', async (_, make) => {
    const { page } = await open(await make(), { viewport: { width: 360, height: 740 } })
    const faults = await page.evaluate(() => {
      for (const details of document.querySelectorAll('details')) details.open = true
      const parts = [...document.querySelectorAll('main :not(thead, thead *)')].filter((each) => each.checkVisibility())
      const isSqueezed = (each) => {
        const { width, height } = each.getBoundingClientRect()
        return each.matches('th, td > div, p, dd') && height > 45 && width < 240
      }
      const isCutOff = (each) => each.getBoundingClientRect().right > 360 || each.scrollWidth > each.clientWidth + 1
      return parts.filter((each) => isSqueezed(each) || isCutOff(each)).map((each) => each.outerHTML.slice(0, 80))
    })
    expect(faults).toEqual([])
    const title = (cell) => getComputedStyle(cell, '::before').content
    expect(await page.locator('.grid td').first().evaluate(title)).toBe('"Calls"')
  })

  test('JUnit XML is well formed, with a case for each scenario', async () => {
    const scenario = { prompt: 'Go', model: { calls: pay(5000) } }
    const scenarios = [
      { ...scenario, name: 'true' },
      { ...scenario, name: HOSTILE, expect: { ran: 'pay', told: HOSTILE } },
    ]
    expect(await parseXml(formatJunit(await runScenarios(scenarios, { config })))).toEqual({
      failures: '1',
      cases: [
        ['true', undefined],
        [`${MARKUP}\\u0000\\u001b[2J\\u202e\\ud800\\uffff`, expect.stringContaining('The tool runs differ')],
      ],
    })
  })

  test('JUnit XML of a check has a case for each handler and invariant', async () => {
    expect(await parseXml(formatJunit(await checked(MARKUP)))).toEqual({
      failures: '1',
      cases: [['round'], ['cap'], ['ask'], [MARKUP, expect.stringContaining('Seed 1. As a scenario:')], ['true']].map(
        ([name, failure]) => [name, failure],
      ),
    })
  })
})

test('a page stays small on a large log, and keeps what happened late in a long conversation', async () => {
  const long = pays(...Array(400).fill(1), 5000)
  const wordy = (i) => [
    user('<'.repeat(9000)),
    ...Array(45)
      .fill(ran(`tool${i}`, { amount: 200, note: '<'.repeat(700) }))
      .flat(),
  ]
  const log = jsonLines(pays(1)).repeat(300) + jsonLines(long, ...Array.from({ length: 300 }, (_, i) => wordy(i)))
  const page = formatHtml(await replayed(log, config))
  expect(Buffer.byteLength(page)).toBeLessThan(5.2e6)
  expect(page).toMatch(/798 messages left out.*Too much\./s)
  expect(page).toMatch(/\d+ of 601 conversations are shown/)
  expect(page).toContain('200 of 301 tools are shown')
})

test.each([
  ['run s.yaml --junit out/r.xml', 1, '1 of 1 scenario failed'],
  ['check --runs 20 --seed 1 --junit out/r.xml', 0, 'No findings with seed 1'],
  ['replay log --json', 0, '0 of 1 calls would be'],
])('%s writes its reports, folder and all', (args, code, headline) => {
  const path = scratch({
    'c.mjs': 'export default { handlers: [] }',
    's.yaml': 'prompt: Go\nmodel: Hi\nexpect: { reply: Bye }',
    log: jsonLines(pays(1)),
  })
  const writeTo = (html) => sim(path(), `${args} -c c.mjs --html ${html}`)
  expect(writeTo('out/r.html')).toMatchObject({ status: code, stdout: expect.not.stringContaining('timelines') })
  expect(readFileSync(path('out/r.html'), 'utf8')).toContain(`<h1>${headline}`)
  if (args.includes('junit')) expect(readFileSync(path('out/r.xml'), 'utf8')).toContain(`failures="${code}"`)
  else
    expect(writeTo('out')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('out: cannot write this report'),
    })
})
