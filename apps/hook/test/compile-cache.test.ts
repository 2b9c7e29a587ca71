// Node runs what the cache holds, so it must give nobody a new way to change a verdict.
import { cpSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configWith, toolCall, workspace } from './command.ts'

const PROCEED = configWith("return { type: 'proceed' }")
const DENY = configWith("return { type: 'deny', reason: 'No.' }")

/** A copy of the command, so that its cache starts empty. */
function installed(source) {
  const { home, config, start } = workspace(source)
  const own = join(import.meta.dirname, '..')
  const install = join(home, 'hook')
  for (const part of ['dist', 'package.json']) cpSync(join(own, part), join(install, part), { recursive: true })
  symlinkSync(join(own, 'node_modules'), join(home, 'node_modules'))
  const args = [join(install, 'dist/bin.js'), '--config', config, '--store', join(install, 'reins.db')]
  async function decision() {
    const event = toolCall({ tool_use_id: crypto.randomUUID() })
    const { code, output } = await start(process.execPath, args, event, { env: { TMPDIR: home } })
    return [code, output.hookSpecificOutput.permissionDecisionReason]
  }
  return { home, config, decision, modules: join(install, 'node_modules') }
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))

test('compiled code stays inside the install, and neither a stale nor a damaged cache decides', async () => {
  const { home, config, decision, modules } = installed(PROCEED)
  expect(await decision()).toEqual([0, undefined])
  expect(readdirSync(home).sort()).toEqual(['hook', 'node_modules', 'project'])
  const cached = filesIn(join(modules, '.cache/reins-hook'))
  expect(cached.length).toBeGreaterThan(1)

  writeFileSync(config, DENY)
  expect(await decision()).toEqual([2, 'DENIED: No.'])
  for (const file of cached) writeFileSync(file, 'damaged '.repeat(100))
  expect(await decision()).toEqual([2, 'DENIED: No.'])
})

test('with no place for compiled code, calls are judged all the same', async () => {
  const { config, decision, modules } = installed(PROCEED)
  writeFileSync(modules, '')
  expect(await decision()).toEqual([0, undefined])
  writeFileSync(config, DENY)
  expect(await decision()).toEqual([2, 'DENIED: No.'])
})
