import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { HOST_NAMES } from '../../../apps/simulator/src/hosts/by-name.ts'

const next = async (worker) => (await once(worker, 'message'))[0]

test.each(HOST_NAMES)('two processes that resume one approval on SQLite give one run on %s', async (name) => {
  const folder = mkdtempSync(join(tmpdir(), 'reins-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const start = (...args) =>
    fork(join(import.meta.dirname, 'resume-worker.ts'), [name, folder, ...args], { execArgv: ['--no-warnings'] })
  const paused = JSON.stringify(await next(start()))
  const workers = [start(paused), start(paused)]
  await Promise.all(workers.map(next))
  const ends = workers.map(next)
  for (const worker of workers) worker.send('go')
  expect(await Promise.all(ends)).toContain('finished')
  expect(readFileSync(join(folder, 'runs'), 'utf8')).toBe('5\n')
})
