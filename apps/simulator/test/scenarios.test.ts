import { stripVTControlCharacters } from 'node:util'
import { confirm, deny, guide, memoryStore, proceed, transform } from '@reins/core'
import { expect, test } from 'vitest'
import { formatResult } from '../src/scenario/format.ts'
import { runScenarios } from '../src/scenario/run.ts'
import { on } from './handlers.ts'

const pay = (amount, id) => ({ name: 'pay', input: { amount }, ...(id && { id }) })
const calls = (...amounts) => ({ calls: amounts.map((amount) => pay(amount)) })
const ask = on('ask', ({ toolUse }) => confirm(`Pay ${toolUse.input.amount}?`))
const amounts = ({ ran }) => ran.map(({ input }) => input.amount)
const messages = ({ failures }) => failures.map(({ message }) => message)
const printed = (result) => stripVTControlCharacters(formatResult(result))

async function play(scenario, config, options) {
  const report = await runScenarios([{ prompt: 'Go', ...scenario }], {
    config: Array.isArray(config) ? { handlers: config } : config,
    ...options,
  })
  return report.scenarios[0]
}

test.each([true, false])('guidance leads to a corrected call (streaming: %s)', async (streaming) => {
  const model = [calls(9), { when: 'Pay less', ...calls(1) }, 'Paid']
  const cap = on('cap', ({ toolUse }) => (toolUse.input.amount > 5 ? guide('Pay less') : proceed()))
  const guided = await play({ streaming, model, expect: { told: ['GUIDANCE', 'ok'], reply: 'Paid' } }, [cap])
  expect([amounts(guided), guided.failures]).toEqual([[1], []])
  expect(amounts(await play({ streaming, model }, []))).toEqual([9])
})

test('a turn repeats until the model is told to stop', async () => {
  const config = { handlers: [on('nag', () => guide('No'))], maxGuides: 2 }
  const { trace } = await play({ model: { ...calls(1), times: 50, unless: 'DENIED' } }, config)
  expect(trace.filter(({ tool }) => tool).map(({ result }) => result.cause)).toEqual(['guide', 'guide', 'limit'])
})

test('parallel questions take their answers in order', async () => {
  const answers = ['approve', { reject: 'Too much' }, { edit: { amount: 30 } }, { respond: 'y' }]
  const asked = ['Pay 1', 'Pay 2', 'Pay 3', 'Pay 4']
  const result = await play({ model: calls(1, 2, 3, 4), answers, expect: { asked, told: 'Too much' } }, [ask])
  expect([amounts(result), result.failures]).toEqual([[1, 30, 4], []])
})

test('silence leaves a call paused, and the next prompt cancels it', async () => {
  const followUps = [{ prompt: 'Never mind', model: 'Fine', expect: { ran: [], ends: 'finished' } }]
  const scenario = { model: calls(1, 2), answers: ['silence', 'approve'], expect: { ends: 'paused' }, followUps }
  const result = await play(scenario, [ask])
  expect([amounts(result), result.failures]).toEqual([[2], []])
})

test('an answer after the time limit runs nothing', async () => {
  const scenario = { model: calls(1), answers: [{ waitMs: 60_001 }, 'approve'] }
  const result = await play(scenario, { handlers: [ask], approvalTtlMs: 60_000 })
  expect(result).toMatchObject({ ran: [], passed: true })
  expect(printed(result)).toContain('not taken: expired')
})

test('a restart rebuilds the handlers and keeps the store', async () => {
  const config = () => {
    let inMemory = 0
    const count = on('count', ({ state }) => {
      state.session.set('n', (state.session.get('n') ?? 0) + 1)
      return deny(`memory ${++inMemory}, store ${state.session.get('n')}`)
    })
    return { handlers: [count] }
  }
  const again = (told, restart) => ({ prompt: 'Again', restart, model: calls(1), expect: { told } })
  const followUps = [again('memory 2, store 2', false), again('memory 1, store 3', true)]
  expect((await play({ model: calls(1), followUps }, config)).failures).toEqual([])
})

test('a restart between two questions happens during the second pause', async () => {
  const result = await play({ model: [calls(1), calls(2)], answers: ['approve', 'restart', 'approve'] }, [ask])
  const order = result.trace.flatMap(({ type, result }) => (type === 'restart' ? type : (result?.outcome ?? [])))
  expect([amounts(result), order]).toEqual([
    [1, 2],
    ['paused', 'done', 'paused', 'restart', 'done'],
  ])
})

test("the config's tools, store and observers are left alone, and a scripted result wins over a real tool", async () => {
  const touched = []
  const run = () => touched.push('tool') && 'real'
  const config = {
    handlers: [ask],
    tools: [{ name: 'pay', description: 'Pays', inputSchema: { type: 'object' }, run }],
    store: { ...memoryStore(), put: () => touched.push('store') },
    onDecision: () => touched.push('observer'),
  }
  const told = async (more, options) =>
    (await play({ model: [calls(1), calls(2)], answers: ['approve', 'approve'], ...more }, config, options)).trace
      .flatMap((entry) => entry.told ?? [])
      .slice(1)
  expect(await told()).toEqual(['ok', 'ok'])
  const results = { pay: [{ throws: 'Bank down' }, { returns: { id: 7 } }] }
  expect(await told({ results }, { realTools: true })).toEqual([expect.stringContaining('Bank down'), '{"id":7}'])
  expect(touched).toEqual([])
  expect(await told({}, { realTools: true })).toEqual(['real', 'real'])
})

test('handlers see the principal and the clock of the scenario', async () => {
  const echo = on('echo', (event) => deny(`${event.principal.role} ${new Date(event.now()).getUTCHours()}`))
  const scenario = { principal: { role: 'admin' }, now: '2026-01-31T09:00:00+02:00', model: calls(1) }
  expect((await play({ ...scenario, expect: { told: 'admin 7' } }, [echo])).failures).toEqual([])
})

test.each([
  [{ ran: [] }, 'tool runs differ'],
  [{ ran: ['pay', 'pay'] }, 'tool runs differ'],
  [{ ran: [pay(2)] }, 'tool runs differ'],
  [{ asked: 'Pay' }, 'questions differ'],
  [{ told: ['ok', 'Go'] }, 'in this order'],
  [{ neverTold: 'ok' }, 'was sent "ok"'],
  [{ reply: 'Paid' }, 'reply lacks'],
  [{ ends: 'blocked' }, 'ended otherwise'],
])('the expectation %j fails when it is false', async (expectation, message) => {
  expect(messages(await play({ model: calls(1), expect: expectation }, []))).toEqual([expect.stringContaining(message)])
})

test('a crash, an unanswered question and an unused answer fail unless expected', async () => {
  const broken = on('broken', () => JSON.parse('{'))
  const scenario = { model: calls(1), expect: { ran: [] } }
  expect(messages(await play(scenario, [broken]))).toEqual([expect.stringContaining('broken')])
  expect(messages(await play({ ...scenario, expect: { ends: 'failed' } }, [broken]))).toEqual([])
  expect(messages(await play(scenario, [ask]))).toEqual([expect.stringContaining('no entry in answers')])
  expect(messages(await play({ model: calls(1), answers: 'reject' }, []))).toEqual([
    'No question came for these answers',
  ])
})

test('a misspelt tool is refused unless the model is meant to invent it', async () => {
  const config = { handlers: [], tools: [{ name: 'pay', inputSchema: { type: 'object' } }] }
  await expect(play({ model: { calls: { name: 'pai' } } }, config)).rejects.toThrow('calls[0].name: there is no tool')
  const invented = await play({ model: { calls: { name: 'pai', unknownTool: true } } }, config)
  expect(invented).toMatchObject({ passed: true, ran: [] })
})

test('the trace keeps calls that share an id apart, and shows verdicts, skips and a diff', async () => {
  const double = on('double', () =>
    transform(({ toolUse }) => Object.assign(toolUse.input, { amount: toolUse.input.amount * 2 })),
  )
  const cap = on('cap', ({ toolUse }) => (toolUse.input.amount > 5 ? deny('Over\u001b[2J 5') : proceed()))
  const scenario = { model: { calls: [pay(1, 'x'), pay(9, 'x')] }, expect: { ran: [pay(1)] } }
  const text = printed(await play(scenario, [double, cap, on('last', () => proceed())]))
  expect(text.replace(/ +/g, ' ')).toContain(
    [
      ' gate pay',
      ' double transform amount',
      ' cap proceed',
      ' last proceed',
      ' → ran {"amount":2}',
      ' gate pay',
      ' double transform amount',
      ' cap deny Over\\u001b[2J 5',
      ' last skipped',
    ].join('\n'),
  )
  expect(text).toContain('  - { input: { amount: 1 }, name: pay }\n  + { input: { amount: 2 }, name: pay }')
})
