import { linkSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathGuard } from '@reins/handlers'
import { expect, test } from 'vitest'
import { emptyFolder } from './empty-folder.ts'
import { rig, setting } from './gate-rig.ts'

function project(options = {}, ...later) {
  const top = emptyFolder()
  const root = join(top, 'app')
  for (const folder of ['app/src/deep', 'app/shared/claude', 'app-old', 'elsewhere/deep']) {
    mkdirSync(join(top, folder), { recursive: true })
  }
  for (const file of ['app/src/a.ts', 'elsewhere/b.ts']) writeFileSync(join(top, file), '')
  const links = {
    'app/out': '../elsewhere/deep',
    'app/in': 'src/deep',
    'app/dangling': '../elsewhere/new.ts',
    'app/loop': 'loop',
    'app/.claude': 'shared/claude',
    'app/hooks': '.git/hooks',
    alias: 'app',
  }
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(top, link))
  linkSync(join(top, 'elsewhere/b.ts'), join(root, 'hard.ts'))
  const except = ['.git/', '.claude', '.env*', 'src/rules.ts', join(root, 'policy')]
  const guard = pathGuard({
    tools: 'write',
    arguments: ['path', 'paths'],
    inside: join(top, 'alias'),
    except,
    ...options,
  })
  const { call, ran } = rig([guard, ...later])
  const write = (input, cwd = root) => call('write', input, { invocationState: { cwd } })
  return { top, root, write, call, ran }
}

test.each([
  'src/a.ts',
  './new/folder/b.ts',
  'src/../c.ts',
  'in/d.ts',
  '..hidden',
  '.gitignore',
  'policy-notes.md',
  '../alias/e.ts',
  'rules.ts',
])('%s is inside, as a relative and as an absolute path', async (path) => {
  const { write, root, ran } = project()
  await write({ path })
  await write({ path: `${root}/${path}` })
  expect(ran).toHaveLength(2)
})

test.each([
  ['../x', 'leads outside'],
  ['../app-old/x', 'leads outside'],
  ['new/../../x', 'leads outside'],
  ['out/new/x', 'leads outside'],
  ['out/../x', 'leads outside'],
  ['in/../../x', 'leads outside'],
  ['dangling', 'leads outside'],
  ['hard.ts', 'hard link'],
  ['.git/config', 'protected'],
  ['vendor/lib/.GIT/config', 'protected'],
  ['hooks/pre-commit', 'protected'],
  ['.claude/settings.json', 'protected'],
  ['shared/claude/settings.json', 'protected'],
  ['src/.env.local', 'protected'],
  ['src/Rules.ts', 'protected'],
  ['policy/a.cedar', 'protected'],
  ['~/x', 'unclear'],
  [' /x', 'unclear'],
  ['file:///x', 'unclear'],
  ['', 'empty'],
  [7, 'not text'],
  [undefined, 'names no file'],
])('%s asks', async (path, problem) => {
  const { write, ran } = project()
  const outcome = await write(path === undefined ? {} : { path })
  expect(JSON.stringify(outcome.approval)).toContain(problem)
  expect(ran).toEqual([])
})

test('a relative path starts where the agent is, and the folder does not move with it', async () => {
  const { write, top, root, ran } = project()
  await write({ path: 'x' }, join(top, 'elsewhere'))
  await write({ path: '../y' }, join(root, 'src'))
  expect(ran).toEqual([['write', { path: '../y' }]])
})

test('every path of a call is checked, and a loop of links denies', async () => {
  const { write, ran } = project({ otherwise: 'deny' })
  expect((await write({ path: 'a', paths: ['b', '../c'] })).message).toMatch(/^DENIED: "..\/c" leads outside/)
  expect((await write({ path: 'loop/x' })).kind).toBe('blocked')
  expect(ran).toEqual([])
})

test('a yes runs the call, and a later Transform is judged', async () => {
  const { call, top, ran } = project()
  await (await call('write', { path: join(top, 'x') })).answer(true)
  expect(ran).toHaveLength(1)
  const moved = project({}, setting({ path: '../x' }))
  expect((await moved.write({ path: 'x' })).kind).toBe('paused')
})

test.each([
  [{ inside: join(import.meta.dirname, 'absent') }, 'is not a folder'],
  [{ except: ['src/**/*.pem'] }, 'is none of them'],
  [{ except: ['~/.ssh'] }, 'is none of them'],
  [{ arguments: undefined }, 'arguments must be'],
])('%j is refused at set-up', (options, problem) => {
  expect(() => project(options)).toThrow(problem)
})

test.each([
  ['../app-old/a.ts', 'done'],
  ['../not-yet/a.ts', 'done'],
  ['.git/trees/one/a.ts', 'done'],
  ['.git/trees/one/.git/config', 'paused'],
  ['.git/config', 'paused'],
  ['../app-old/.env', 'paused'],
  ['out/a.ts', 'paused'],
])('with further folders, a write to %s is %s', async (path, kind) => {
  const { write } = project({ alsoInside: ['../app-old', '../not-yet', '.git/trees', 'out'] })
  expect((await write({ path })).kind).toBe(kind)
})
