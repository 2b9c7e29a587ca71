import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, openSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { emptyFolder } from './empty-folder.ts'

const here = (path) => join(import.meta.dirname, path)
const PROGRAM = here('programs/prompts.mjs')

function start(args, stdin = 'pipe') {
  const child = spawn(process.execPath, [PROGRAM, ...args], { stdio: [stdin, 'pipe', 'inherit'] })
  onTestFinished(() => child.kill())
  let output = ''
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output += text
  })
  const closed = once(child, 'close')
  const asked = () => [...output.matchAll(/Approve "(\w+)"/g)].map(([, tool]) => tool)
  const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 })
  return {
    child,
    asked,
    output: () => output,
    shows: (text) => until(() => expect(output).toContain(text)),
    prompts: (count) => until(() => expect(asked()).toHaveLength(count)),
    /** The process has to end by itself, whether or not its input is still open. */
    async ran() {
      expect(await closed).toEqual([0, null])
      return JSON.parse(/ran (.*)/.exec(output)[1])
    },
  }
}

test.each(['one install', 'two installs'])('two gates, one y typed: one call runs (%s)', async (installs) => {
  const args = ['a', 'b']
  if (installs === 'two installs') {
    const folder = emptyFolder()
    cpSync(here('../src'), join(folder, 'src'), { recursive: true })
    cpSync(here('../package.json'), join(folder, 'package.json'))
    symlinkSync(here('../node_modules'), join(folder, 'node_modules'))
    args.push('--copy', join(folder, 'src/index.ts'))
  }
  const program = start(args)
  await program.prompts(1)
  program.child.stdin.write('y\n')
  await program.prompts(2)
  program.child.stdin.end()
  expect(await program.ran()).toEqual([program.asked()[0]])
})

test.each([
  ['', []],
  ['y\nn\nyes\n', [0, 2]],
  ['\ufeffY\r\n\r\n yes \r\n', [0, 2]],
  ['n\ny', [1]],
])('piped input %j answers in order, and its end is a no', async (input, approved) => {
  const file = join(emptyFolder(), 'answers')
  writeFileSync(file, input)
  const programs = [start(['a', 'b', 'c']), start(['a', 'b', 'c'], openSync(file, 'r'))]
  programs[0].child.stdin.end(input)
  for (const program of programs) expect(await program.ran()).toEqual(approved.map((index) => program.asked()[index]))
})

test('a CRLF that arrives in two pieces is one line end, and open input does not hold the process', async () => {
  const program = start(['a', 'b', 'c'])
  await program.prompts(1)
  program.child.stdin.write('n\r\ny\r')
  await program.prompts(2)
  program.child.stdin.write('\nn\r\n')
  expect(await program.ran()).toEqual([program.asked()[1]])
})

test('an abort withdraws the prompt and lets the process end', async () => {
  const program = start(['a'])
  await program.prompts(1)
  program.child.kill('SIGUSR2')
  expect(await program.ran()).toEqual([])
  expect(program.output()).toContain('(no longer needed)')
})

test('the application’s own prompts keep their input, and it is no answer', async () => {
  const program = start(['a', '--chat'])
  await program.shows('you> ')
  program.child.stdin.write('yes\n')
  await program.prompts(1)
  program.child.stdin.write('n\n')
  await program.shows('(y/n): \nyou> ')
  program.child.stdin.write('bye\n')
  expect(await program.ran()).toEqual([])
  expect(program.output()).toContain('said bye')
})

test('control and direction characters are shown, not obeyed', async () => {
  const program = start(['a', '--trust', '--note', '\u001b[2J\u009b\u202e\r\nfake\u{e0041}'])
  program.child.stdin.end('t\n')
  expect(await program.ran()).toEqual(['a'])
  expect(program.output()).toMatch(/^[ -~\n]+$/)
  expect(program.output()).toContain('\n\\u001b[2J\\u009b\\u202e\\r\\nfake\\udb40\\udc41\n  Input: {"note":')
  expect(program.output().split('\n')[3]).toBe('(y/n/t): ')
})

test('requireApproval asks in the terminal too, and shows the arguments', async () => {
  const program = start(['a', '--guard'])
  program.child.stdin.end('y\n')
  expect(await program.ran()).toEqual(['a'])
  expect(program.output()).toContain('Approve "a"?\n  Input: {}\n(y/n): ')
})

test('closing the application’s readline during a prompt, as Ctrl-D does, is a no', async () => {
  const program = start(['a', '--chat'])
  program.child.stdin.write('hello\n')
  await program.prompts(1)
  program.child.kill('SIGUSR2')
  expect(await program.ran()).toEqual([])
})
