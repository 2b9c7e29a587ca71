import { confirm, proceed } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { available } from '../../../tooling/services.ts'
import { desk } from './desk.ts'
import { served } from './tabs.ts'

async function editing(input, options) {
  const side = await desk()
  const call = await side.refund(input, options)
  const person = await side.signIn('controller', `call=${call.id}`)
  await person.press('Edit…')
  return { ...side, ...person, call, field: (name) => person.page.getByLabel(name, { exact: true }) }
}

describe.runIf(available('chromium'))('editing and typing', () => {
  test('a bad edit is refused at once in plain words, in the form and as JSON, and a good one runs', async () => {
    const { page, field, press, button, sees, call, paid } = await editing({ order: '7', amount: 90 })
    const refuses = async (input, text, words) => {
      await input.fill(text)
      await sees(words, '.editor')
      expect(await button('Approve edited call').isDisabled()).toBe(true)
    }
    await refuses(field('amount'), '-80', 'amount must be more than 0.')
    await refuses(field('amount'), '1,200', 'amount must be a number, written like 1200.5.')
    await refuses(field('amount'), '', 'amount is needed.')
    await field('amount').fill('80')
    await press('Edit as JSON')
    const json = page.getByLabel('Arguments as JSON')
    expect(JSON.parse(await json.inputValue())).toEqual({ order: '7', amount: 80, currency: 'USD' })
    await refuses(json, '{"order":"7","amount":"80"}', 'amount must be a number, without quotes.')
    await refuses(json, '{"order":"7","amount":80,"ntoe":"x"}', 'ntoe is not a field that the tool takes.')
    await json.fill('{"order":"7","amount":70,"currency":"USD"}')
    await press('Edit in a form')
    await field('currency').selectOption('"EUR"')
    await field('notify').selectOption('true')
    await sees('Changed amount from 90 to 70', '.editor')
    await page.getByLabel('Reason').fill('Shipping only')
    await press('Approve edited call')
    await sees('Reason: Shipping only', '.timeline')
    await call.resume()
    expect(paid).toEqual([{ order: '7', amount: 70, currency: 'EUR', notify: true }])
  })

  test('a field that is emptied shows the default that will run', async () => {
    const { field, sees } = await editing({ order: '7', amount: 90, currency: 'EUR' })
    await field('currency').selectOption('')
    await sees('Changed currency from EUR to USD', '.editor')
  })

  test('the form reaches nested fields, keeps CRLF, and leaves the untouched exactly as they were', async () => {
    const schema = z.object({
      amount: z.number(),
      to: z.object({ city: z.string(), zip: z.string().nullable() }),
      body: z.string(),
      odd: z.string(),
      gone: z.string().optional(),
      tags: z.array(z.string()),
    })
    const input = { amount: 1, to: { city: 'A', zip: '1' }, body: 'a\r\nb', odd: 'x\ry\u202e', gone: 'x', tags: ['a'] }
    const { field, press, sees, call, paid } = await editing(input, { schema })
    const typed = { 'to.city': '007', 'to.zip': '', body: 'a\nc', gone: '', tags: '["a", 2]' }
    for (const [name, text] of Object.entries(typed)) await field(name).fill(text)
    await sees('tags[1] must be text.')
    await field('tags').fill('["a", "b"]')
    await press('Approve edited call')
    await sees('Edited and approved')
    await call.resume()
    expect(paid).toEqual([
      { amount: 1, to: { city: '007', zip: null }, body: 'a\r\nc', odd: input.odd, tags: ['a', 'b'] },
    ])
  })

  test('Edit is not offered, nor taken, where no schema check could pass it', async () => {
    const { refund, signIn, api } = await desk()
    const call = await refund({ order: '7', amount: 90 }, { checked: false })
    const { page, armed, button } = await signIn('controller', `call=${call.id}`)
    await armed('Approve')
    await page.keyboard.press('e')
    expect([await button('Edit…').count(), await page.locator('.editor').count()]).toEqual([0, 0])
    const edit = { response: true, digest: call.digest, input: { order: '7', amount: 80 } }
    const { error } = await (await api('controller', `approvals/${call.id}/answer`, edit)).json()
    expect(error.message).toContain('cannot be edited')
  })

  test('nor for a background call that was judged by its conversation', async () => {
    const reader = {
      name: 'reader',
      beforeToolCall: ({ messages }) => confirm(`${messages.length}?`, { background: true }),
    }
    const { pause, open, armed, press, sees, button } = await served({ handlers: [reader] })
    await pause('close', {})
    await open('close')
    await armed('Approve')
    expect(await button('Edit…').count()).toBe(0)
    await press('Approve')
    await sees('A worker will run it.')
  })

  test('an approval can carry a reason, and a reason to reject does not go out with it', async () => {
    const { refund, signIn, gate } = await desk()
    const calls = [await refund({ order: '1', amount: 5 }), await refund({ order: '2', amount: 5 })]
    const { page, armed, press, sees } = await signIn('controller', `call=${calls[0].id}`)
    await armed('Approve')
    await page.keyboard.type('nJust arrears\n')
    await armed('Approve')
    await page.keyboard.press('Enter')
    await sees('Reason: Just arrears', '.timeline')
    await press('Next call')
    await press('Reject…')
    await page.getByLabel('Reason').fill('Looks wrong')
    await press('Cancel')
    await press('Approve')
    await sees('Approved by controller')
    expect((await gate.get(calls[1].id)).answer.reason).toBeUndefined()
  })

  test('a free-form question shows an object as fields, and takes no blank answer', async () => {
    const ask = {
      name: 'payout',
      beforeToolCall(event) {
        event.interrupt({ name: 'pay-to', reason: { balance: 12, options: ['savings', 'card'] } })
        return proceed()
      },
    }
    const { refund, signIn, api } = await desk({ handlers: [ask] })
    const call = await refund({ order: '1', amount: 5 })
    const { page, press, button, sees } = await signIn('controller', `call=${call.id}`)
    await sees('options[1]', 'blockquote')
    const answer = page.getByRole('textbox', { name: 'Answer' })
    await answer.fill('x')
    await page.getByLabel('Send as JSON').check()
    await answer.fill('" "')
    expect(await button('Send answer').isDisabled()).toBe(true)
    await page.getByLabel('Send as JSON').uncheck()
    await answer.fill(' \n ')
    expect(await button('Send answer').isDisabled()).toBe(true)
    expect(
      (await api('controller', `approvals/${call.id}/answer`, { response: ' ', digest: call.digest })).status,
    ).toBe(400)
    await page.getByLabel('Send as JSON').check()
    await answer.fill('{"iban":"DE1"}')
    await press('Send answer')
    await sees('Answer, iban: DE1', '.timeline')
    expect(await page.locator('.call').innerText()).not.toContain('{')
  })
})
