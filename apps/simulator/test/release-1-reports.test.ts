// The fixtures are what release 1 printed with --json. Never edit them.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { formatCheck, formatHtml, formatJunit, formatResult } from '../src/index.ts'

const saved = (command) => JSON.parse(readFileSync(`${import.meta.dirname}/fixtures/release-1/${command}.json`, 'utf8'))

test.each([
  [
    'replay',
    'formatHtml',
    formatHtml,
    ['1 of 1 calls would get another verdict', 'With the other config', '<p>pay</p>', 'cap: Too much.'],
  ],
  ['check', 'formatHtml', formatHtml, ['does not hold']],
  ['check', 'formatJunit', formatJunit, ['does not hold']],
  ['check', 'formatCheck', formatCheck, ['does not hold']],
  ['run', 'formatHtml', formatHtml, ['The tool runs differ']],
  ['run', 'formatJunit', formatJunit, ['The tool runs differ']],
  ['run', 'formatResult', ({ scenarios }) => formatResult(scenarios[0]), ['The tool runs differ']],
])("release 1's %s report opens in %s", (command, _, format, parts) => {
  const text = format(saved(command))
  for (const part of parts) expect(text).toContain(part)
  expect(text).not.toMatch(/undefined|NaN/)
})
