import { confirm, deny, guide, proceed, transform } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { answer, asker, call, calls, collect, echo, FORMATS, onCall, pay, rigFor } from './rig.ts'

const boom = () => {
  throw new Error('SECRET')
}

describe.each(FORMATS)('guards over %s', (_, streaming) => {
  const rig = rigFor(streaming)

  test('an address split across chunks never reaches the consumer or the history', async () => {
    const redact = ({ stopData: { message } }) => {
      message.content[0].text = message.content[0].text.replace(/\S+@\S+/, '[email]')
    }
    const { agent } = rig(
      [{ text: ['Ask ana@exa', 'mple.com now'] }],
      [{ name: 'r', afterModelCall: () => transform(redact) }],
    )
    const events = await collect(agent().stream('Who?'))
    expect(events[0]).toEqual({ type: 'text', text: 'Ask [email] now' })
    expect(JSON.stringify([events, await agent().messages()])).not.toContain('ana@')
  })

  test('a redactor that throws under deny withholds the result', async () => {
    const { agent, tool, sent } = rig([calls(call('t')), echo], [{ name: 'r', onError: 'deny', afterToolCall: boom }])
    const events = await collect(agent({ tools: [tool('t', () => 'SECRET')] }).stream('Go'))
    expect(events[1].result.status).toBe('error')
    expect(sent() + JSON.stringify([events, await agent().messages()])).not.toContain('SECRET')
  })

  test.each(['beforeInvocation', 'beforeModelCall', 'afterModelCall'])(
    'a turn denied at %s leaves nothing',
    async (point) => {
      const guard = (event) =>
        JSON.stringify([event.messages, event.stopData]).includes('SECRET') ? deny('No.') : proceed()
      const { agent } = rig(echo, [{ name: 'guard', [point]: guard }])
      const events = await collect(agent().stream('SECRET'))
      expect(events).toMatchObject([{ result: { stopReason: 'blocked', text: 'DENIED: No.' } }])
      expect(await agent().invoke('Hello')).toMatchObject({ stopReason: 'endTurn', text: 'Hello' })
      expect(JSON.stringify(await agent().messages())).not.toContain('SECRET')
    },
  )

  test('a guided response is dropped with its calls, and its feedback is not stored', async () => {
    const tone = ({ stopData }) => (JSON.stringify(stopData).includes('SECRET') ? guide('Again.') : proceed())
    const { agent, ran, sent, model } = rig(
      [{ text: 'SECRET', calls: [pay(1)] }, 'Fine'],
      [{ name: 'tone', afterModelCall: tone }],
    )
    const events = await collect(agent().stream('Go'))
    expect(model.requests[1].told).toBe('Go\n[tone] Again.')
    expect(events.at(-1).result.usage.totalTokens).toBe(30)
    expect(sent() + JSON.stringify(events)).not.toContain('SECRET')
    expect((await agent().messages()).flatMap(({ content }) => content)).toEqual([{ text: 'Go' }, { text: 'Fine' }])
    expect(ran).toEqual([])
  })

  test('edits and feedback before a model call change that request alone', async () => {
    const edit = {
      name: 'edit',
      beforeModelCall: () => transform((event) => Object.assign(event, { systemPrompt: 'New' })),
    }
    const { agent, model } = rig(['Hi'], [edit, { name: 'hint', beforeModelCall: () => guide('Be kind.') }])
    await agent({ systemPrompt: 'Old' }).invoke('Go')
    expect(model.requests[0]).toMatchObject({ system: 'New', told: 'Go\n[hint] Be kind.' })
    expect((await agent().messages())[0].content).toEqual([{ text: 'Go' }])
  })

  test('a handler that always guides the response ends the invocation', async () => {
    const { agent, model } = rig(() => 'Hi', [{ name: 'never', afterModelCall: () => guide('Again.') }], {
      maxGuides: 2,
    })
    expect((await agent().invoke('Go')).stopReason).toBe('blocked')
    expect(model.requests).toHaveLength(3)
  })

  test.each([
    ['throws', boom],
    ['never settles', () => new Promise(() => {})],
    ['returns false', () => false],
    ['returns a string', () => 'deny'],
    ['misspells its action', () => ({ type: 'Deny' })],
  ])('a handler that %s fails the invocation and leaves a valid history', async (_, broken) => {
    const { agent, ran, model, sent } = rig([calls(pay(1), pay(2)), 'Hi'], [onCall('bad', broken)], { timeoutMs: 20 })
    await expect(agent().invoke('Go')).rejects.toMatchObject({ name: 'ReinsError' })
    expect(model.requests).toHaveLength(1)
    expect((await agent().messages()).at(-1).content).toHaveLength(2)
    await agent().invoke([])
    expect((await agent().invoke('Hello')).text).toBe('Hi')
    expect(ran).toEqual([])
    expect(sent()).not.toContain('SECRET')
  })

  test.each([deny('No.'), guide('Less.')])('nobody is asked about a call that meets %j', async (action) => {
    const other = onCall('other', () => action)
    const { agent, gate, ran } = rig([calls(pay(1)), 'Oh', calls(pay(1)), 'Oh'])
    for (const handlers of [
      [asker, other],
      [other, asker],
    ]) {
      expect((await agent({ gate: gate({ handlers }) }).invoke('Go')).stopReason).toBe('endTurn')
    }
    expect([ran, await collect(gate().pending())]).toEqual([[], []])
  })

  test('two users of one handler have separate quotas, and an approved call counts once', async () => {
    const quota = onCall('quota', ({ state }) => {
      const used = state.session.get('used') ?? 0
      state.session.set('used', used + 1)
      return used < 1 ? proceed() : deny('Quota.')
    })
    const { agent, gate, ran } = rig(({ told }) => (told === 'Go' ? calls(pay(1)) : told), [quota, asker])
    const shared = gate()
    for (const sessionId of ['a', 'b']) {
      const user = agent({ gate: shared, sessionId })
      const { interrupts } = await user.invoke('Go')
      expect((await user.invoke([answer(interrupts[0], 'y')])).text).toBe('pay ok')
      expect((await user.invoke('Go')).text).toBe('DENIED: Quota.')
    }
    expect(ran).toHaveLength(2)
  })

  test('a gated tool that is added in the middle of a run pauses', async () => {
    const { agent, tool, ran, model } = rig([calls(call('load')), calls(pay(1))], [asker])
    const one = agent({ tools: [tool('load', () => one.addTool(tool('pay')))] })
    expect((await one.invoke('Go')).stopReason).toBe('interrupt')
    expect(model.requests[1].tools.map(({ name }) => name)).toEqual(['load', 'pay'])
    expect(ran).toEqual([['load', {}]])
  })

  test('cancelling while an inline prompt is open beats a later yes', async () => {
    const controller = new AbortController()
    const ask = async () => controller.abort() ?? 'yes'
    const { agent, ran } = rig([calls(pay(1)), 'Hi'], [onCall('ask', () => confirm('Pay?', { ask }))])
    expect((await agent().invoke('Go', { signal: controller.signal })).stopReason).toBe('cancelled')
    expect((await agent().invoke('Hello')).text).toBe('Hi')
    expect(ran).toEqual([])
  })

  describe('sub-agents', () => {
    const delegate = (...tasks) => calls(...tasks.map((input) => call('clerk', { input })))
    const family = ({ agent, gate }, childOptions?) => {
      const shared = gate()
      const clerk = agent({ gate: shared, ...childOptions }).asTool({ name: 'clerk', description: 'Pays.' })
      return agent({ gate: shared, tools: [clerk], principal: 'ana' })
    }

    test('the parent’s handlers judge the child’s calls', async () => {
      const rule = ({ toolUse, agentPath, principal }) =>
        toolUse.name === 'pay' ? deny(`${principal}/${agentPath}`) : proceed()
      const setup = rig([delegate('Pay'), calls(pay(1)), echo, echo], [onCall('rule', rule)])
      expect(await family(setup).invoke('Go')).toMatchObject({ text: 'DENIED: ana/clerk', usage: { totalTokens: 60 } })
      expect(setup.ran).toEqual([])
    })

    test('a child’s pauses rise to the parent and resume after a restart', async () => {
      const setup = rig([delegate('Pay'), calls(call('look'), pay(1), pay(2)), echo, echo], [asker])
      const { interrupts } = await family(setup).invoke('Go')
      expect(interrupts.map(({ approval }) => approval.agentPath)).toEqual([['clerk'], ['clerk']])
      const partial = await family(setup).invoke([answer(interrupts[0], true)])
      expect(partial.interrupts.map(({ id }) => id)).toEqual([interrupts[1].id])
      const result = await family(setup).invoke([answer(interrupts[1], true)])
      expect(result).toMatchObject({ text: 'look ok\npay ok\npay ok', usage: { totalTokens: 60 } })
      expect(setup.ran).toHaveLength(3)
    })

    test('parallel calls of one child have a conversation each', async () => {
      const script = ({ told }) =>
        told === 'Go' ? delegate('1', '2') : Number(told) ? calls(pay(Number(told), 'x')) : told
      const setup = rig(script, [asker])
      const { interrupts } = await family(setup).invoke('Go')
      const { text } = await family(setup).invoke([answer(interrupts[0], false), answer(interrupts[1], true)])
      expect(text).toMatch(/^CONFIRMATION_FAILED.*\npay ok$/)
      expect(setup.ran).toEqual([['pay', { amount: 2 }]])
    })

    test('a new message cancels a child’s pause', async () => {
      const setup = rig([delegate('Pay'), calls(pay(1)), 'Hi'], [asker])
      const { interrupts } = await family(setup).invoke('Go')
      expect((await family(setup).invoke('Never mind')).text).toBe('Hi')
      await expect(family(setup).invoke([answer(interrupts[0], true)])).rejects.toMatchObject({ code: 'cancelled' })
      expect(setup.ran).toEqual([])
    })

    test('a handler that fails in the child fails the parent', async () => {
      const setup = rig(
        [delegate('Pay'), calls(pay(1))],
        [onCall('bad', (event) => (event.agentPath[0] ? boom() : proceed()))],
      )
      await expect(family(setup).invoke('Go')).rejects.toMatchObject({ code: 'handler_failed' })
      expect(JSON.stringify(await setup.agent().messages())).not.toContain('SECRET')
    })

    test('a child whose own handlers would be ignored is refused', async () => {
      const setup = rig([delegate('Pay')])
      const parent = family(setup, { gate: setup.gate({ handlers: [asker] }) })
      await expect(parent.invoke('Go')).rejects.toThrow(/gate of its own/)
    })
  })
})
