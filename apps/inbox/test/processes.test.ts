import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, onTestFinished, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { cli, scratch, soon, start } from './rig.ts'
import { tab } from './tabs.ts'

const AGENT = join(import.meta.dirname, 'programs/agent.mjs')
const GATEWAY = fileURLToPath(new URL('dist/bin.js', import.meta.resolve('@reins/mcp-gateway/package.json')))
const FILESYSTEM = fileURLToPath(import.meta.resolve('@modelcontextprotocol/server-filesystem/dist/index.js'))

test.runIf(available('chromium'))(
  'an agent pauses in one process, is approved in the browser, and finishes in another',
  async () => {
    const folder = scratch()
    const agent = async (...args) => (await promisify(execFile)(process.execPath, [AGENT, folder, ...args])).stdout
    expect(await agent('Refund $120 for order 1042')).toBe('Paused.\n')
    expect(await agent()).toBe('Paused.\n')

    const { open, press, sees } = await tab((await start(['serve', '--store', join(folder, 'reins.db')])).link)
    await open('issue_refund')
    await press('Approve')
    await sees('Nothing runs until the agent resumes.')
    expect(existsSync(join(folder, 'refunds'))).toBe(false)

    expect(await agent()).toBe('Refunded 120.\n')
    await sees('The call ran.')
    expect(readFileSync(join(folder, 'refunds'), 'utf8')).toBe('120\n')
  },
)

test('a file write through the gateway waits for the inbox and happens once', async () => {
  const folder = realpathSync(scratch())
  const [config, store, notes] = ['reins.config.ts', 'reins.db', 'notes'].map((name) => join(folder, name))
  mkdirSync(notes)
  writeFileSync(
    config,
    "import { HumanInTheLoop } from '@reins/handlers'\nexport default { handlers: [new HumanInTheLoop()] }",
  )
  const args = [GATEWAY, '--config', config, '--store', store, '--', process.execPath, FILESYSTEM, notes]
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }))
  onTestFinished(() => client.close())
  const inbox = async (...words) => JSON.parse((await cli([...words, '--json', '--store', store])).stdout)
  const asked = () => soon(async () => (await inbox('list'))[0].id)

  const path = join(notes, 'todo.txt')
  const written = client.callTool({ name: 'write_file', arguments: { path, content: 'milk' } })
  const id = await asked()
  expect(existsSync(path)).toBe(false)
  await inbox('approve', id)
  expect((await written).isError).toBeFalsy()
  expect(readFileSync(path, 'utf8')).toBe('milk')

  // Each run of this edit adds a mark, so the file counts them. The client gives up once, and tries again.
  const edit = { name: 'edit_file', arguments: { path, edits: [{ oldText: 'milk', newText: 'milk!' }] } }
  const impatient = new AbortController()
  const first = client.callTool(edit, { signal: impatient.signal })
  const editId = await asked()
  impatient.abort()
  await expect(first).rejects.toThrow()
  const retry = client.callTool(edit)
  await Promise.all([inbox('approve', editId), inbox('approve', editId)])
  expect((await retry).isError).toBeFalsy()
  await client.close()
  expect(readFileSync(path, 'utf8')).toBe('milk!')
  expect((await inbox('list', '--status', 'ended')).map(({ status }) => status)).toEqual(['done', 'done'])
})
