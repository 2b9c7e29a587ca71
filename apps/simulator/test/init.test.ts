import { spawnSync } from 'node:child_process'
import { existsSync, globSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { Validator } from '@cfworker/json-schema'
import { expect, test } from 'vitest'
import { parse, parseAllDocuments } from 'yaml'
import { sim } from './launch.ts'
import { scratch } from './scratch.ts'

const root = join(import.meta.dirname, '../../..')
const read = (file) => readFileSync(file, 'utf8')
const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' })
const schemaOf = (file) => /\$schema=(.*)/.exec(read(file))[1]

function link(from, to) {
  mkdirSync(dirname(from), { recursive: true })
  symlinkSync(join(root, to), from)
}

test('what init writes passes run and the type checker where the packages are installed', () => {
  const path = scratch({ 'package.json': '{ "type": "module" }' })
  link(path('node_modules/@reins/core'), 'packages/core')
  link(path('node_modules/@reins/simulator'), 'apps/simulator')
  link(path('node_modules/@types'), 'node_modules/@types')
  const { stdout } = sim(path(), 'init')
  const suggested = [...stdout.matchAll(/npx reins-sim (.*)/g)].map(([, args]) => sim(path(), args))
  expect(suggested).toMatchObject([{ status: 0, stdout: expect.stringContaining('3 passed') }, { status: 0 }])
  const flags = '--noEmit --strict --skipLibCheck --module nodenext --types node reins.config.ts'.split(' ')
  expect(node(path(), join(root, 'node_modules/typescript/bin/tsc'), ...flags)).toMatchObject({ status: 0, stdout: '' })
  expect(schemaOf(path('scenarios/refunds.yaml'))).toBe('../node_modules/@reins/simulator/dist/scenario.schema.json')
})

test('init makes its folder, and works where nothing is installed', () => {
  const path = scratch({})
  sim(path(), 'init a/b')
  expect(sim(path('a/b'), 'run scenarios -c reins.config.ts').status).toBe(0)
  expect(existsSync(join(path('a/b/scenarios'), schemaOf(path('a/b/scenarios/refunds.yaml'))))).toBe(true)
})

test('after an install from git, the config imports from reins/', () => {
  const path = scratch({})
  link(path('node_modules/reins/dist/node_modules/@reins/simulator'), 'apps/simulator')
  sim(path(), 'init')
  expect(read(path('reins.config.ts'))).toContain("from 'reins/core'")
})

test('init overwrites nothing', () => {
  const path = scratch({ 'reins.config.ts': 'mine' })
  const init = () => JSON.parse(sim(path(), 'init --json').stdout)
  expect(init()).toEqual({ written: ['scenarios/refunds.yaml'], kept: ['reins.config.ts'] })
  expect(init().written).toEqual([])
  expect(read(path('reins.config.ts'))).toBe('mine')
})

const validator = new Validator(createRequire(import.meta.url)('@reins/simulator/scenario.schema.json'), '7')

test('the JSON Schema takes every example scenario', () => {
  const path = scratch({})
  sim(path(), 'init')
  const files = [path('scenarios/refunds.yaml'), ...globSync(join(root, 'apps/examples/src/**/*.yaml'))]
  const scenarios = files.flatMap((file) => parseAllDocuments(read(file), { merge: true }).map((each) => each.toJS()))
  expect(scenarios.length).toBeGreaterThan(10)
  expect(scenarios.filter((scenario) => !validator.validate(scenario).valid)).toEqual([])
})

test.each([
  'model: Hi',
  'prompt: Go',
  'prompt: Go\nmodel: Hi\nexpects: {}',
  'prompt: Go\nmodel: { calls: { name: pay, args: {} } }',
  'prompt: Go\nmodel: Hi\nanswers: [maybe]',
  'prompt: Go\nmodel: Hi\nexpect: { ran: [5] }',
])('the JSON Schema refuses %j', (text) => {
  expect(validator.validate(parse(text)).valid).toBe(false)
})
