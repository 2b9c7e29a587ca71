// Each test copies the built package into a project of its own, beside frameworks that claim other versions.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { checkVersions } from '@reins/adapters/versions'
import { rolldown } from 'rolldown'
import { expect, onTestFinished, test } from 'vitest'
import { checkInternal } from '../src/shared/versions.ts'

const PACKAGE = join(import.meta.dirname, '..')
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'))
const manifest = readJson(PACKAGE, 'package.json')

/** `versions` are claimed by packages that pass on the real one's exports, or with `empty` export nothing. */
function project(versions, { empty = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'reins-versions-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const modules = join(folder, 'node_modules')
  for (const part of ['package.json', 'dist']) {
    cpSync(join(PACKAGE, part), join(modules, '@reins/adapters', part), { recursive: true })
  }
  for (const name of Object.keys({ ...manifest.dependencies, ...manifest.peerDependenciesMeta })) {
    const [real, copy] = [realpathSync(join(PACKAGE, 'node_modules', name)), join(modules, name)]
    mkdirSync(versions[name] ? copy : dirname(copy), { recursive: true })
    if (!versions[name]) {
      symlinkSync(real, copy)
      continue
    }
    writeFileSync(join(copy, 'package.json'), JSON.stringify({ name, version: versions[name], type: 'module' }))
    writeFileSync(join(copy, 'index.js'), empty ? '' : `export * from '${import.meta.resolve(name)}'`)
  }
  const run = (file) => execFileSync(process.execPath, [file], { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trim()
  /** Writes a program that prints what came of the expression. */
  function program(subpath, expression) {
    const source = `import * as adapter from '@reins/adapters/${subpath}'
      import { createGate } from '@reins/core'
      const gate = createGate({ handlers: [] })
      Promise.resolve().then(() => ${expression}).then(() => 'accepted', (e) => e.code + ': ' + e.message).then(console.log)`
    writeFileSync(join(folder, 'main.mjs'), source)
    return join(folder, 'main.mjs')
  }
  return { folder, program, run }
}

test('the manifest accepts any version of a framework, and the adapters those that they are tested on', () => {
  expect(manifest.peerDependencies).toBeUndefined()
  for (const meta of Object.values(manifest.peerDependenciesMeta)) expect(meta).toEqual({ optional: true })
  for (const adapter of ['bedrock', 'strands', 'ai-sdk', 'openai-agents', 'langchain']) {
    expect(() => checkVersions(adapter)).not.toThrow()
  }
  expect(() => checkVersions('vercel')).toThrow('no adapter "vercel"')
})

test.each([
  ['bedrock', 'new adapter.BedrockAgent({ gate })', '@aws-sdk/client-bedrock-runtime', '4.0.0'],
  ['strands', 'adapter.strandsPlugin(gate)', '@strands-agents/sdk', '1.18.9'],
  ['ai-sdk', 'adapter.withGate(gate, {})', 'ai', '6.0.1'],
  ['openai-agents', 'adapter.gatedRunner(gate)', '@openai/agents', '0.21.0'],
  ['langchain', 'adapter.reinsMiddleware(gate)', 'langchain', '2.0.0'],
])('%s loads beside an unsupported version, and refuses it when attached', (subpath, attach, name, version) => {
  const { program, run } = project({ [name]: version }, { empty: name === 'ai' })
  expect(run(program(subpath, attach))).toContain(
    `unsupported: Reins on ${subpath} does not support ${name} ${version}. Run: npm install "${name}@^`,
  )
})

test.each([
  ['ai-sdk', 'ai', '7.1.4', false],
  ['ai-sdk', 'ai', '7.0.99', false],
  ['ai-sdk', 'ai', '7.10.0-beta.1', true],
  ['openai-agents', '@openai/agents', '0.20.7', true],
  ['langchain', 'zod', '3.25.76', true],
  ['langchain', 'zod', '3.24.0', false],
  ['bedrock', 'ai', '6.0.0', true],
])('for %s, %s %s is accepted: %s', (adapter, name, version, accepted) => {
  const { program, run } = project({ [name]: version })
  expect(run(program('versions', `adapter.checkVersions('${adapter}')`))).toMatch(accepted ? /^accepted/ : /^unsupp/)
})

test.each(['esm', 'cjs'])('a bundle (%s) is not judged by the packages that lie beside it', async (format) => {
  const { folder, program, run } = project({ ai: '6.0.0' })
  const bundle = await rolldown({ input: program('versions', `adapter.checkVersions('ai-sdk')`), platform: 'node' })
  const file = join(folder, format === 'esm' ? 'bundle.mjs' : 'bundle.cjs')
  await bundle.write({ file, format })
  expect(run(file)).toBe('accepted')
})

test('an internal that is not as expected is refused by name, with the installed version', () => {
  const { version } = readJson(PACKAGE, 'node_modules/ai/package.json')
  expect(() => checkInternal('ai-sdk', 'the approval symbol', true)).not.toThrow()
  expect(() => checkInternal('ai-sdk', 'the approval symbol', undefined)).toThrow(
    new RegExp(`relies on the approval symbol.*\\(${version} is installed\\)`),
  )
})
