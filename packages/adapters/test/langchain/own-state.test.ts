// The agent's state schema defines `messages` itself.
import { MessagesZodMeta, ReducedValue, StateSchema } from '@langchain/langgraph'
import { withLangGraph } from '@langchain/langgraph/zod'
import { deny, proceed } from '@reins/core'
import { HumanMessage } from 'langchain'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { all, asker, build, calls, drive, reply } from './rig.ts'

// With no default, LangGraph keeps a thread's first input as it was given.
const more = () => ({ stateSchema: z.object({ messages: withLangGraph(z.custom(), MessagesZodMeta) }) })
const noSecrets = {
  name: 'no-secrets',
  beforeInvocation: ({ messages }) => (JSON.stringify(messages).includes('secret') ? deny('No secrets.') : proceed()),
}

const FORMS = {
  text: (text) => text,
  'plain objects': (content) => [{ role: 'user', content }],
  'one plain object': (content) => ({ role: 'user', content }),
  pairs: (text) => [['user', text]],
  messages: (text) => [new HumanMessage(text)],
}

describe.each([false, true])('streaming: %s', (streaming) => {
  test.each(Object.keys(FORMS))('input given as %s is judged', async (form) => {
    const { agent, config, requests } = build(['Hi.'], [noSecrets], { more })
    expect(reply(await drive(agent, streaming, { messages: FORMS[form]('A secret.') }, config))).toContain(
      'No secrets.',
    )
    expect(reply(await drive(agent, streaming, { messages: FORMS[form]('Hello.') }, config))).toBe('Hi.')
    expect(JSON.stringify(requests)).not.toContain('A secret.')
  })

  test.each(Object.keys(FORMS))('input given as %s leads to a call that waits, and then runs once', async (form) => {
    const { agent, config, resume, ran } = build([calls(5), 'Done.'], [noSecrets, asker], { more })
    const paused = await drive(agent, streaming, { messages: FORMS[form]('Pay.') }, config)
    expect(ran).toEqual([])
    const { messages } = await resume(all(paused, true))
    expect(messages.map(({ type }) => type)).toEqual(['human', 'ai', 'tool', 'ai'])
    expect(ran).toEqual([5])
  })

  test('a reducer that only appends is refused before the model can read denied input', async () => {
    const messages = new ReducedValue(z.any().default([]), { reducer: (before, added) => before.concat(added) })
    const { agent, config, requests } = build(['Hi.'], [noSecrets], {
      more: () => ({ stateSchema: new StateSchema({ messages }) }),
    })
    const send = (text) => drive(agent, streaming, { messages: FORMS.messages(text) }, config)
    expect(reply(await send('A secret.'))).toContain('No secrets.')
    await expect(send('Hello.')).rejects.toThrow('ignores a RemoveMessage')
    await expect(drive(agent, streaming, null, config)).rejects.toThrow('ignores a RemoveMessage')
    expect(requests).toEqual([])
  })
})
