import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createSdkMcpServer, tool } from '@anthropic-ai/claude-agent-sdk'
import { confirm, deny, proceed, transform } from '@reins/core'
import { redact } from '@reins/handlers'
import { describe, expect, test } from 'vitest'
import { bash, onBash, rig, subAgent, UNRESTRICTED } from './rig.ts'

const EMAIL = 'kept.secret@example.com'
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='
const masker = redact({ at: ['results'] })
const after = (judge) => ({ name: 'after', afterToolCall: judge })

/** One call of each kind of tool, all of which would show the model the address. */
async function everyTool(handlers) {
  const calls = (project) => ({
    Bash: bash('cat notes.txt'),
    'long Bash': bash('cat notes.txt; seq 20000; cat notes.txt'),
    Read: { name: 'Read', input: { file_path: join(project, 'notes.txt') } },
    notebook: { name: 'Read', input: { file_path: join(project, 'book.ipynb') } },
    Grep: { name: 'Grep', input: { pattern: 'Write to', output_mode: 'content' } },
    Glob: { name: 'Glob', input: { pattern: 'people/*' } },
    MCP: { name: 'mcp__crm__plain', input: {} },
    'structured MCP': { name: 'mcp__crm__structured', input: {} },
    Agent: subAgent('HELP'),
    picture: { name: 'Read', input: { file_path: join(project, 'pixel.png') } },
    Write: { name: 'Write', input: { file_path: join(project, 'new.txt'), content: 'new' } },
    Edit: { name: 'Edit', input: { file_path: join(project, 'new.txt'), old_string: 'new', new_string: 'newer' } },
  })
  const withIds = (project) =>
    Object.entries(calls(project)).map(([id, call]) => ({ ...call, id: id.replace(' ', '_') }))
  const script = (project) => ({ turns: withIds(project), subAgents: { HELP: [`Write to ${EMAIL}`] } })
  const set = await rig(script, handlers, { gate: { maxBlockedTurns: 20 } })
  const put = (name, content) => writeFileSync(join(set.claude.project, name), content)
  mkdirSync(join(set.claude.project, 'people'))
  put(`people/${EMAIL}`, '')
  put('notes.txt', `Write to ${EMAIL}\n`)
  put('pixel.png', Buffer.from(PIXEL, 'base64'))
  const cell = { cell_type: 'markdown', metadata: {}, source: [EMAIL] }
  put('book.ipynb', JSON.stringify({ cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 5 }))
  const content = [{ type: 'text', text: EMAIL }]
  const tools = [
    tool('plain', 'd', {}, async () => ({ content })),
    tool('structured', 'd', {}, async () => ({ content, structuredContent: { email: EMAIL } })),
  ]
  await set.run({
    ...UNRESTRICTED,
    tools: ['Bash', 'Read', 'Grep', 'Glob', 'Agent', 'Write', 'Edit'],
    allowedTools: [...UNRESTRICTED.allowedTools, 'mcp__crm'],
    mcpServers: { crm: createSdkMcpServer({ name: 'crm', tools }) },
  })
  const results = set.claude.toolResults()
  expect(Object.keys(results)).toHaveLength(12)
  const showing = (text) => Object.keys(results).filter((id) => results[id].text.includes(text))
  return { ...set, results, showing }
}

describe("a tool's output", () => {
  test('reaches the model as it is when no handler changes it, and no call is flagged', async () => {
    const { showing, recorded, warnings } = await everyTool([after(() => transform(() => {}))])
    expect(showing(EMAIL)).toHaveLength(9)
    expect((await recorded()).filter(({ status, swapped }) => status === 'done' && !swapped)).toHaveLength(12)
    expect(warnings).toEqual([])
  })

  test('is masked in every shape', async () => {
    const { showing, allThatModelRead, results } = await everyTool([masker])
    expect(showing(EMAIL)).toEqual([])
    expect(results.Bash.text).toMatch(/^Write to \S+$/)
    expect(allThatModelRead()).not.toContain(EMAIL)
    expect(allThatModelRead()).toContain(PIXEL.slice(0, 20))
  })

  test.each([
    ['withheld', () => deny('instead')],
    ['replaced by text', () => transform((event) => (event.result = 'instead'))],
    ['replaced by other JSON', () => transform((event) => (event.result = { say: 'instead' }))],
  ])('can be %s in every shape', async (_, judge) => {
    const { showing, allThatModelRead, claude } = await everyTool([after(judge)])
    expect(showing(EMAIL)).toEqual([])
    expect(allThatModelRead()).not.toMatch(new RegExp(`${EMAIL}|${PIXEL.slice(0, 20)}`))
    expect(JSON.stringify(claude.requests.at(-1).messages).match(/instead/g).length).toBeGreaterThanOrEqual(12)
  })

  test('is withheld, and the agent stopped, if the store fails once the tool has run', async () => {
    const { run, faults, list, read } = await rig([bash('echo secret-$((1+1))')], [masker])
    faults.fails = (name, _key, text) => name === 'put' && text.includes('"reported":true')
    const { result, sessionId } = await run(UNRESTRICTED)
    expect(result.terminal_reason).toBe('hook_stopped')
    await run({ resume: sessionId })
    expect(read()).toContain('withheld')
    expect(await list('running')).toHaveLength(1)
  })

  test('stops the agent, and its call stays in doubt, if its hook never ran', async () => {
    const { run, hooks, list, read } = await rig([bash('echo a')], [masker])
    const { PostToolUse: _, ...others } = hooks()
    expect((await run({ hooks: others })).result.terminal_reason).toBe('hook_stopped')
    expect(read()).toBeUndefined()
    expect(await list('running')).toHaveLength(1)
  })
})

describe("a failed command's output, which the host does not let a hook change,", () => {
  const failing = bash('echo kept.secret@$(echo example.com); exit 3')

  test('stops the agent if a handler would mask it', async () => {
    const { run, allThatModelRead, gate, recorded } = await rig([failing], [masker])
    const { result } = await run({ canUseTool: async () => ({ behavior: 'allow' }) })
    expect(result.terminal_reason).toBe('hook_stopped')
    expect(allThatModelRead()).not.toContain(EMAIL)
    expect((await gate.inbox.get((await recorded())[0].id)).outcome).toBe('failed')
  })

  test('is not sent by the resume of a deferred sibling', async () => {
    const handlers = [
      masker,
      onBash('ask', ({ toolUse }) => (toolUse.input.command === 'ls' ? confirm('?') : proceed())),
    ]
    const { run, resume, approve, question, allThatModelRead, warnings } = await rig(
      [[bash('ls'), failing]],
      handlers,
      { confirm: 'defer' },
    )
    const paused = await run({ canUseTool: async () => ({ behavior: 'allow' }) })
    await approve(await question())
    await resume(paused)
    expect(warnings).toEqual([expect.stringContaining("a failed tool's output")])
    expect(allThatModelRead()).not.toContain(EMAIL)
  })

  test('stops the agent if a handler throws, also without a transcript', async () => {
    const { run, allThatModelRead } = await rig([failing], [after(() => undefined)])
    const { result } = await run({ persistSession: false, canUseTool: async () => ({ behavior: 'allow' }) })
    expect(result.terminal_reason).toBe('hook_stopped')
    expect(allThatModelRead()).not.toContain(EMAIL)
  })

  test.each([
    ['leave it alone', () => transform(() => {})],
    ['only add to it', () => transform((event) => event.result.content.push({ type: 'text', text: 'Mind this.' }))],
  ])('goes on to the model if handlers %s', async (_, judge) => {
    const { run, read } = await rig([failing], [after(judge)])
    await run({ canUseTool: async () => ({ behavior: 'allow' }) })
    expect(read()).toBe(`Exit code 3\n${EMAIL}`)
  })
})

describe('work in the background', () => {
  test.each([
    [`Write to ${EMAIL}`, false],
    ['Nothing to hide', true],
  ])('a report "%s" reaches the model only if handlers leave it whole', async (report, isSent) => {
    const script = { turns: [subAgent('HELP', true), bash('sleep 1')], subAgents: { HELP: [report] } }
    const { run, allThatModelRead, warnings } = await rig(script, [masker])
    await run(UNRESTRICTED)
    expect(allThatModelRead().includes(report)).toBe(isSent)
    expect(warnings).toEqual(isSent ? [] : [expect.stringContaining("background sub-agent's report")])
  })

  test('Monitor, whose output can pass no hook, is refused', async () => {
    const input = { command: 'echo ran >> effects', description: 'd', timeout_ms: 5000, persistent: false }
    const { run, effects, read } = await rig([{ name: 'Monitor', input }], [masker])
    await run({ allowedTools: ['Monitor', 'Bash'] })
    expect(read()).toContain("DENIED: Monitor's output")
    expect(effects()).toEqual([])
  })
})
