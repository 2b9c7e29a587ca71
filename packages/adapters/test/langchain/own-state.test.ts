// The agent's state schema defines `messages` itself.
import { MessagesZodMeta, MessagesZodState, ReducedValue, StateSchema } from '@langchain/langgraph'
import { withLangGraph } from '@langchain/langgraph/zod'
import { deny, proceed, transform } from '@reins/core'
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

const redactor = {
  name: 'redactor',
  beforeInvocation: () =>
    transform((event) => {
      event.messages = JSON.parse(JSON.stringify(event.messages).replaceAll('secret', '####'))
    }),
}

const FORMS = {
  text: (text) => text,
  'plain objects': (content) => [{ role: 'user', content }],
  'one plain object': (content) => ({ role: 'user', content }),
  pairs: (text) => [['user', text]],
  messages: (text) => [new HumanMessage(text)],
}

const REDUCERS = {
  appends: (before, added) => before.concat(added),
  'drops removals': (before, added) => before.concat(added).filter(({ type }) => type !== 'remove'),
  'replaces and removes only by id': (before, added) =>
    [...new Map([...before, ...added].map((message) => [message.id, message])).values()].filter(
      ({ type }) => type !== 'remove',
    ),
}
const REFUSAL = { code: 'unsupported', message: expect.stringContaining('ignores REMOVE_ALL_MESSAGES') }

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

  describe.each(Object.keys(REDUCERS))('a reducer that %s', (name) => {
    function setUp(handler) {
      const messages = new ReducedValue(z.any().default([]), { reducer: REDUCERS[name] })
      const built = build(['Hi.'], [handler], { more: () => ({ stateSchema: new StateSchema({ messages }) }) })
      const go = (input) => drive(built.agent, streaming, input, built.config)
      return { ...built, go, say: (text) => go({ messages: [new HumanMessage({ id: text, content: text })] }) }
    }

    test('is refused before the model can read denied input', async () => {
      const { go, say, requests } = setUp(noSecrets)
      expect(reply(await say('A secret.'))).toContain('No secrets.')
      await expect(say('Hello.')).rejects.toMatchObject(REFUSAL)
      await expect(go(null)).rejects.toMatchObject(REFUSAL)
      expect(requests).toEqual([])
    })

    test.each(['plain objects', 'messages'])('never lets the model read text redacted from %s', async (form) => {
      const { go, requests } = setUp(redactor)
      const outcome = await go({ messages: FORMS[form]('A secret.') }).then(reply, ({ code }) => code)
      expect(['Hi.', 'unsupported']).toContain(outcome)
      expect(JSON.stringify(requests)).not.toContain('secret')
    })

    test('works while the gate changes nothing', async () => {
      expect(reply(await setUp(noSecrets).say('Hello.'))).toBe('Hi.')
    })
  })

  test('a field with no reducer is refused, and no empty request is sent', async () => {
    const { agent, config, requests } = build(['Hi.'], [], { more: () => ({ stateSchema: MessagesZodState }) })
    await expect(drive(agent, streaming, { messages: FORMS.messages('Hello.') }, config)).rejects.toMatchObject(REFUSAL)
    expect(requests).toEqual([])
  })
})
