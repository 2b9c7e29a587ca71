import { proceed } from '@reins/core'
import { replay } from '../src/index.ts'
import { scratch } from './scratch.ts'

export const user = (content) => ({ role: 'user', content })

export const asks = (...calls) => ({
  role: 'assistant',
  content: null,
  tool_calls: calls.map(([name, input = {}]) => ({
    id: 'reused',
    type: 'function',
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  })),
})

export const answer = (content) => ({ role: 'tool', tool_call_id: 'reused', content })

/** A call and its result, in OpenAI's format. */
export const ran = (name, input = {}, result = 'ok') => [asks([name, input]), answer(result)]

export const jsonLines = (...conversations) => conversations.map((each) => `${JSON.stringify(each)}\n`).join('')

export const replayText = (text, config, name = 'log.jsonl') => replay(scratch({ [name]: text })(name), config)

const textOf = (content) =>
  content.map((block) => (block.type === 'json' ? JSON.stringify(block.json) : (block.text ?? '(opaque)'))).join(' ')

/** Replays logs, and tells in a line each what a handler was shown. `unrun` has the calls that never ran. */
export async function story(logs, options = {}) {
  const lines = []
  const tell = (describe) => (event) => {
    lines.push([...event.agentPath.map((name) => `${name}:`), describe(event)].join(' '))
    return proceed()
  }
  const watch = {
    name: 'watch',
    beforeInvocation: tell(({ input }) => `> ${textOf(input[0].content)}`),
    beforeToolCall: tell(({ toolUse }) => `${toolUse.name} ${JSON.stringify(toolUse.input)}`),
    afterToolCall: tell(({ result }) => `${result.status === 'error' ? '!' : '='} ${textOf(result.content)}`),
  }
  const calls = []
  const report = await replay(logs, { handlers: [watch] }, { onVerdict: (call) => calls.push(call), ...options })
  const unrun = calls.filter(({ ran }) => ran === false).map(({ tool, input }) => `${tool} ${JSON.stringify(input)}`)
  return {
    lines,
    unrun,
    problems: report.problems.map(({ problem }) => problem),
    conversations: report.summary.conversations,
    calls,
  }
}

/** The same for values, as JSON Lines. */
export const storyOf = (...values) => story(scratch({ 'log.jsonl': jsonLines(...values) })('log.jsonl'))

export const fixture = (name) => `${import.meta.dirname}/fixtures/replay/${name}`
