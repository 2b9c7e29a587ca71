import { confirm, deny, proceed, transform } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { open, ROUTES } from './chat-rig.ts'
import { asker, echo, pay } from './rig.ts'

describe.each(Object.keys(ROUTES))('through %s', (route) => {
  test('the buttons answer the approvals, and the chat goes on', async () => {
    const c = open(route, [pay(1, 2), echo, 'Bye.'], [asker])
    await c.send('Go')
    const [{ approval, callProviderMetadata }] = c.asked()
    const { prompt } = await c.gate.get(callProviderMetadata.reins.approvalId)
    expect([approval.requestReason, prompt]).toEqual(['Pay?', 'Pay?'])
    expect(await c.answer(true, false)).toMatch(/^paid 1\nCONFIRMATION_FAILED.*Because\./)
    expect([c.states(), c.ran]).toEqual([['output-available', 'output-denied'], [1]])
    expect(await c.send('Thanks')).toBe('Bye.')
  })

  test('a denied call, and a yes that is vetoed, leave messages that are valid', async () => {
    let closed = false
    const guard = {
      name: 'guard',
      final: true,
      beforeToolCall: ({ toolUse }) => (closed || toolUse.input.amount > 1 ? deny('No.') : proceed()),
    }
    const c = open(route, [pay(1, 2), echo, 'Bye.'], [guard, asker])
    await c.send('Go')
    closed = true
    expect(await c.answer(true)).toBe('DENIED: No.\nDENIED: No.')
    expect([await c.send('Thanks'), c.ran]).toEqual(['Bye.', []])
  })

  test('a further question is a new approval part, and the model reads one call', async () => {
    const second = { name: 'second', beforeToolCall: () => confirm('Sure?', { evaluate: (answer) => answer === true }) }
    const c = open(route, [pay(1), echo, 'Bye.'], [asker, second])
    await c.send('Go')
    await c.answer(true)
    expect([c.asked().length, c.ran]).toEqual([1, []])
    expect(await c.answer(true)).toBe('paid 1')
    await c.send('Thanks')
    expect(JSON.stringify(c.requests[2].messages).match(/"toolUse"|PAUSED/g)).toEqual(['"toolUse"'])
  })

  test('a message in place of an answer cancels the approval', async () => {
    const c = open(route, [pay(1), 'Fine.'], [asker])
    await c.send('Go')
    const { approvalId } = c.asked()[0].callProviderMetadata.reins
    expect(await c.send('Never mind')).toBe('Fine.')
    expect((await c.gate.get(approvalId)).status).toBe('cancelled')
  })

  test('input that was denied or masked stays out of later requests, though the client sends it again', async () => {
    const edit = ({ input: [{ content }] }) => {
      content[0].text = content[0].text.replace('secret', '***')
    }
    const screen = {
      name: 'screen',
      beforeInvocation: ({ messages }) => (JSON.stringify(messages).includes('banned') ? deny('No.') : transform(edit)),
    }
    const c = open(route, [echo, echo], [screen])
    expect([await c.send('a secret'), await c.send('banned'), await c.send('Hi')]).toEqual([
      'a ***',
      'DENIED: No.',
      'Hi',
    ])
    expect(JSON.stringify(c.requests)).not.toMatch(/secret|banned|DENIED/)
  })
})

test('a request that the client left unanswered is asked again', async () => {
  const c = open('streamText', [pay(1, 2), echo], [asker])
  await c.send('Go')
  await c.answer(true)
  expect([c.asked().length, c.ran]).toEqual([1, [1]])
  expect(await c.answer(true)).toBe('paid 1\npaid 2')
})
