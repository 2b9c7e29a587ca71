// Ways in which a person might approve something other than what they saw.
import { confirm, memoryStore } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { served } from './tabs.ts'

describe.runIf(available('chromium'))('the page prevents slips', () => {
  test('a double click or a held Enter answers one call, and no row moves under the pointer', async () => {
    const { page, pause, gate, open, press, button, armed, sees, lists } = await served()
    const calls = [await pause('refund', {}), await pause('mail', {}), await pause('wipe', {})]
    const answers = []
    page.on('request', (request) => request.method() === 'POST' && answers.push(request.url().split('/').at(-2)))
    await open('refund')
    await armed('Approve')
    await button('Approve').dblclick()
    await press('Next call')
    await sees('mail', 'h2')

    await page.keyboard.down('Enter')
    await armed('Approve')
    await page.keyboard.press('a')
    for (let n = 0; n < 5; n++) await page.keyboard.down('Enter')
    await page.keyboard.up('Enter')

    await open('wipe')
    await lists(['mail', 'wipe'])
    await gate.decide(calls[1].id, { response: false, by: 'legal' })
    await sees('Left this list')
    await lists(['mail', 'wipe'])
    expect(answers).toEqual([calls[0].id])
  })

  test('a second question on the open call has to be opened before it can be answered', async () => {
    const second = {
      name: 'second',
      final: true,
      beforeToolCall: ({ toolUse }) => (toolUse.input.amount > 9 ? confirm('So much?') : { type: 'proceed' }),
    }
    const { pause, gate, open, press, button, armed, sees, effects } = await served({ handlers: [second] })
    const call = await pause('refund', { amount: 5 })
    await open('refund')
    await armed('Approve')
    await gate.decide(call.id, { response: true, by: 'legal', input: { amount: 50 } })
    await call.resume()
    await sees('the call has asked another since')
    expect(await button('Approve').count()).toBe(0)
    await press('Open the new question')
    await sees('So much?')
    await sees('50', '.fields')
    expect(effects).toEqual([])
  })

  test('keys that look alike are told apart, and an edit leaves the other fields as they were', async () => {
    const { page, pause, open, press, sees, effects } = await served()
    const text = String.raw`{"to":1,"t\u043e":2,"a b":3,"a  b":4,"__proto__":{"x":"\r\n\u202e\ud800"},"n":[1e+21,12345678901234567000,0.1],"v":"old"}`
    const call = await pause('refund', JSON.parse(text))
    await open('refund')
    await sees('__proto__.x')
    const labels = await page.locator('.fields dt').allInnerTexts()
    expect(labels.slice(0, 4)).toEqual(['to', 't\u043e U+043E\nt\\u043e', '["a b"]', '["a  b"]'])
    expect(await page.locator('.partial').isVisible()).toBe(false)
    await press('Edit…')
    const editor = page.getByLabel('Arguments as JSON')
    await editor.fill((await editor.inputValue()).replace('old', 'new'))
    await press('Approve edited call')
    await sees('Edited and approved')
    await call.resume()
    expect(JSON.stringify(effects[0])).toBe(JSON.stringify(JSON.parse(text.replace('old', 'new'))))
  })

  test('a store that fails does not look empty, and the page recovers', async () => {
    const working = memoryStore()
    let down = false
    const list = (query) => (down ? Promise.reject(new Error('The test store is down.')) : working.list(query))
    const store = { get: (key) => working.get(key), put: (...write) => working.put(...write), list }
    const { page, sees } = await served({ store })
    await sees('Nothing is waiting')
    down = true
    await sees('could not use its store', '.list')
    expect(await page.locator('main').innerText()).not.toContain('Nothing is waiting')
    down = false
    await sees('Nothing is waiting')
  })
})
