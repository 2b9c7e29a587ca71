import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { BIN } from './launch.ts'
import { scratch } from './scratch.ts'

const files = {
  'c.ts': `import { deny } from '@reins/core'
setInterval(() => {}, 1000)
export default { handlers: [{ name: 'no', beforeToolCall: () => deny('Never') }] }`,
  'noisy.ts': `console.log('loading')\nexport default { handlers: [] }`,
  'stuck.ts': 'await new Promise(() => {})\nexport default { handlers: [] }',
  'pass.yaml': 'prompt: Go\nmodel: { calls: { name: pay } }\nexpect: { ran: [] }',
  'fail.yaml': 'prompt: Go\nmodel: { calls: { name: pay } }\nexpect:\n  ran: [pay]',
  'bad.yaml': 'prompt: Go\nmodel: Hi\nexpects: {}',
}

function start(args, nodeArgs = []) {
  const options = { cwd: scratch(files)(), env: { ...process.env, FORCE_COLOR: '0' } }
  return spawn(process.execPath, [...nodeArgs, BIN, ...args.split(' ')], options)
}

async function sim(args, nodeArgs) {
  const child = start(args, nodeArgs)
  const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])
  return { out, err, code }
}

test('a passing scenario exits 0 with its trace, though the config keeps a timer', async () => {
  expect(await sim('run pass.yaml -c c.ts')).toEqual({
    code: 0,
    err: '',
    out: expect.stringMatching(/no +deny +Never/),
  })
})

test('a failed expectation exits 1, and --json holds only the report', async () => {
  const { code, out, err } = await sim('run pass.yaml fail.yaml --config noisy.ts --json')
  expect([code, err]).toEqual([1, 'loading\nloading\n'])
  expect(JSON.parse(out)).toMatchObject({
    summary: { scenarios: 2, passed: 1, failed: 1 },
    scenarios: [{ failures: [{ where: 'pass.yaml:3', expected: [], actual: [{ name: 'pay' }] }] }, { passed: true }],
  })
})

test('bad input exits 2 before anything is played', async () => {
  const err = expect.stringMatching(/^reins-sim: bad.yaml:3: .*unknown key "expects".*\n$/)
  expect(await sim('run pass.yaml bad.yaml -c c.ts')).toEqual({ code: 2, out: '', err })
})

test.each([
  ['--help', 0],
  ['run --help', 0],
  ['run pass.yaml', 2],
  ['run pass.yaml -c stuck.ts', 2],
  ['rnu', 2],
])('%s exits %i', async (args, code) => {
  expect((await sim(args)).code).toBe(code)
})

test('an old Node gets one line', async () => {
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"22.17.1"})'
  const err = expect.stringMatching(/^reins-sim needs Node 22.18.*\n$/)
  expect(await sim('--help', ['--import', pretend])).toEqual({ code: 2, out: '', err })
})

test('a closed pipe is no crash and keeps the exit code', async () => {
  const child = start('run pass.yaml fail.yaml -c c.ts')
  child.stdout.destroy()
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [1, null]])
})
