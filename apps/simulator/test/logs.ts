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
