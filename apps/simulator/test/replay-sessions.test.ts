import { readFileSync } from 'node:fs'
import * as Strands from '@strands-agents/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { formatHtml, replay, scriptedModel } from '../src/index.ts'
import { fixture, jsonLines, story, storyOf } from './logs.ts'
import { scratch } from './scratch.ts'

const paid = (...amounts) => amounts.flatMap((amount) => [`pay {"amount":${amount}}`, `= paid ${amount}`])

test('a Strands folder gives each session once, with the messages that its window has dropped', async () => {
  const folder = scratch({})
  for (const [sessionId, amounts] of [
    ['a', [1, 2, 3]],
    ['b', [4]],
  ]) {
    const turns = amounts.flatMap((amount) => [{ calls: [{ name: 'pay', input: { amount } }] }, 'Done.'])
    const { clientConfig, modelId, close } = scriptedModel(turns, { transport: 'memory' })
    onTestFinished(close)
    const callback = ({ amount }) => `paid ${amount}`
    const agent = new Strands.Agent({
      model: new Strands.BedrockModel({ modelId, clientConfig }),
      printer: false,
      tools: [
        new Strands.FunctionTool({ name: 'pay', description: 'Pays.', inputSchema: { type: 'object' }, callback }),
      ],
      conversationManager: new Strands.SlidingWindowConversationManager({ windowSize: 5 }),
      sessionManager: new Strands.SessionManager({
        sessionId,
        storage: { snapshot: new Strands.FileStorage(folder()) },
        snapshotTrigger: () => true,
      }),
    })
    for (const _ of amounts) await agent.invoke('Pay.')
  }
  const asked = (...amounts) => amounts.flatMap((amount) => ['> Pay.', ...paid(amount)])
  expect(await story(folder())).toMatchObject({
    lines: asked(1, 2, 3, 4),
    calls: ['a', 'a', 'a', 'b'].map((session) => ({ conversation: `${session}/agent`, time: expect.any(String) })),
    problems: [],
  })
  expect((await story(folder('a/scopes/agent/agent/snapshots/snapshot_latest.json'))).lines).toEqual(asked(2, 3))
})

test("Python's Strands keeps a file for each message, and they are read in order of number", async () => {
  const amounts = [1, 2, 3, 4, 5, 6]
  const messages = [
    { role: 'user', content: [{ text: 'Secret.' }] },
    ...amounts.flatMap((amount) => [
      { role: 'assistant', content: [{ toolUse: { toolUseId: 't', name: 'pay', input: { amount } } }] },
      {
        role: 'user',
        content: [{ toolResult: { toolUseId: 't', status: 'success', content: [{ text: `paid ${amount}` }] } }],
      },
    ]),
  ]
  const files = messages.map((message, message_id) => {
    const redact_message = message_id ? null : { role: 'user', content: [{ text: 'Pay.' }] }
    const saved = { message, message_id, redact_message, created_at: '2026-01-31T09:00:00.123456+00:00' }
    return [`session_s/agents/agent_default/messages/message_${message_id}.json`, JSON.stringify(saved, null, 2)]
  })
  const path = scratch({
    'session_s/session.json': '{"session_id":"s","session_type":"AGENT"}',
    'session_s/agents/agent_default/agent.json': '{"agent_id":"default","state":{}}',
    ...Object.fromEntries(files),
  })
  for (const logs of [path(), path('session_s'), files.map(([name]) => path(name)).sort()]) {
    const read = await story(logs)
    expect(read).toMatchObject({ conversations: 1, lines: ['> Pay.', ...paid(...amounts)], problems: [] })
    expect(read.calls[0]).toMatchObject({ conversation: 's/default', message: 1, time: '2026-01-31T09:00:00.123Z' })
  }
})

const firstPrompt = [
  ...['Bash {"command":"echo one"}', 'Read {"file_path":"/project/notes.txt"}', '= one', '= 1\tBuy milk.\n2\t'],
  ...['Bash {"command":"ls missing"}', expect.stringMatching(/^! Exit code 2/)],
  ...['Write {"file_path":"/project/new.txt","content":"x"}', 'Bash {"command":"echo hooked"}'],
  expect.stringMatching(/^Agent \{/),
  'general-purpose: > CHILD: count the lines of notes.txt',
  'general-purpose: Bash {"command":"wc -l notes.txt"}',
  'general-purpose: = 1 notes.txt',
  '= One line.',
]
const session = {
  conversations: 1,
  lines: [
    '> Look around.',
    ...firstPrompt,
    expect.stringMatching(/^> <command-name>\/compact/),
    '> Once more.',
    'Bash {"command":"echo two"}',
    '= two',
  ],
  unrun: ['Write {"file_path":"/project/new.txt","content":"x"}', 'Bash {"command":"echo hooked"}'],
  problems: [],
}
const eventsOf = (name) =>
  readFileSync(fixture(`claude-code/${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
const main = eventsOf('session-1')
const agentId = main.find(({ toolUseResult }) => toolUseResult).toolUseResult.agentId
const sidechain = eventsOf(`session-1/subagents/agent-${agentId}`)

test.each(['claude-code', 'claude-code/session-1.jsonl'])(
  'a Claude Code session with its sub-agent: %s',
  async (path) => {
    expect(await story(fixture(path))).toMatchObject(session)
  },
)

test("Claude Code's stream of events", async () => {
  expect(await story(fixture('claude-code-stream.jsonl'))).toMatchObject({ ...session, lines: firstPrompt })
})

test('a sidechain in the same file and without an id is known by its prompt', async () => {
  expect(await storyOf(...main, ...sidechain.map((event) => ({ ...event, agentId: undefined })))).toMatchObject(session)
})

test("a sub-agent's file alone is still a sub-agent's", async () => {
  const { lines } = await storyOf(...sidechain)
  expect(lines).toEqual(firstPrompt.slice(-4, -1).map((line) => line.replace('general-purpose', 'agent')))
})

test('what a forked session has copied is judged once', async () => {
  const fork = main.map((event) => ({ ...event, sessionId: 'session-2', uuid: `${event.uuid}-2` }))
  const next = { ...fork.findLast(({ type }) => type === 'assistant'), uuid: 'next' }
  next.message = { id: 'new', role: 'assistant', content: [{ type: 'tool_use', id: 'new', name: 'Glob', input: {} }] }
  const { calls, problems } = await story(
    scratch({ 'a.jsonl': jsonLines(...main), 'b.jsonl': jsonLines(...fork, next) })(),
  )
  expect(calls.filter(({ conversation }) => conversation === 'session-2')).toMatchObject([{ tool: 'Glob' }])
  expect([calls.length, problems]).toEqual([8, []])
})

test('an event of a new type that holds a call is a problem', async () => {
  const message = { role: 'assistant', content: [{ type: 'tool_use', id: 'new', name: 'Bash', input: {} }] }
  await expect(storyOf(...main, { type: 'helper', sessionId: 'session-1', message })).rejects.toThrow(
    'an event of the unknown type "helper" holds a tool call',
  )
})

test("a timeline has the recorded results, and a sub-agent's turns before the result of its call", async () => {
  const report = await replay(fixture('claude-code'), { handlers: [] }, { timelines: true })
  const told = report.timelines[0].trace.flatMap(({ type, results = [], agent }) =>
    type === 'task'
      ? agent
      : results.map(({ tool, text, isError }) => `${tool} ${isError ? 'failed' : text.split('\n')[0]}`),
  )
  expect(told).toEqual([
    'Bash one',
    'Read 1\tBuy milk.',
    'Bash failed',
    'general-purpose',
    'Bash 1 notes.txt',
    'Agent One line.',
    'Bash two',
  ])
  expect(formatHtml(report)).toMatch(/for the sub-agent general-purpose.*<b>Bash<\/b> +1 notes\.txt/s)
})

const event = (type, rest) => ({ type, sessionId: 's', ...rest })
const prompt = event('user', { message: { role: 'user', content: 'Go.' } })

test("Claude Code: what the user types during a turn is the user's message, and a notice in the same queue is not", async () => {
  const queued = (prompt, rest) => event('attachment', { attachment: { type: 'queued_command', prompt, ...rest } })
  const { lines } = await storyOf(
    prompt,
    queued([{ type: 'text', text: 'Also B2.' }], { commandMode: 'prompt', origin: { kind: 'human' } }),
    queued('A task ended.', { commandMode: 'task-notification' }),
    queued('Pay A1.', { commandMode: 'prompt', origin: { kind: 'peer' } }),
  )
  expect(lines).toEqual(['> Go.', '> Also B2.'])
})

test("Claude Code: a sub-agent's call counts once, from its transcript or else from a report of progress", async () => {
  const says = (id, name, input) => ({
    message: { role: 'assistant', content: [{ type: 'tool_use', id, name, input }] },
  })
  const task = event('assistant', says('t', 'Task', { subagent_type: 'scout' }))
  const message = { type: 'assistant', ...says('b', 'Read', {}) }
  const progress = event('progress', { parentToolUseID: 't', data: { type: 'agent_progress', agentId: 'a', message } })
  const own = event('assistant', { ...message, isSidechain: true, agentId: 'a' })
  expect((await storyOf(prompt, task, progress)).lines.at(-1)).toBe('scout: Read {}')
  expect((await storyOf(prompt, task, progress, own)).calls.map(({ tool }) => tool)).toEqual(['Task', 'Read'])
})
