import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { soon, start } from './rig.ts'
import { tab } from './tabs.ts'

describe.runIf(available('chromium'))('the demo', () => {
  const demo = async () => tab((await start(['demo'], { AWS_ACCESS_KEY_ID: '', AWS_SECRET_ACCESS_KEY: '' })).link)

  test('runs a look-up at once, and asks in a dialog about the rest', async () => {
    const { page, press, sees, lists } = await demo()
    const dialog = (name) => page.getByRole('dialog').getByRole('button', { name }).click()
    await press('Look up order 1042')
    await sees('has been delivered')
    await page.getByLabel('Message').fill('Refund $900 for order 7')
    await press('Send')
    await sees('over the $50 limit', 'dialog')
    await lists(['issue_refund'])
    await dialog('Approve')
    await sees('Refunded $249 for order 7.')
    await press('Delete account 77')
    await dialog('Reject')
    await sees('I could not do that')
    await lists([])
  })

  test('goes on by itself after an edit in the inbox beside it', async () => {
    const { page, press, open, sees } = await demo()
    await press('Delete account 77')
    await open('delete_account')
    await press('Edit…')
    await page.getByLabel('Arguments as JSON').fill('{"account":"78"}')
    await press('Approve edited call')
    await sees('Deleted account 78.', '.log')
    await soon(async () => expect(await page.getByRole('dialog').count()).toBe(0))
  })
})
