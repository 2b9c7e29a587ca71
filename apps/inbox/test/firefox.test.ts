import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { SCREENS, served } from './tabs.ts'

const FIREFOX = { ...SCREENS['desktop, dark'], browser: 'firefox' }

describe.runIf(available('firefox'))('in Firefox', () => {
  test('sign in by link, approve a call, reject another by keyboard, and find both in History', async () => {
    const { page, pause, open, press, armed, view, sees, lists, accessible, effects } = await served({}, FIREFOX)
    expect(await page.evaluate(() => navigator.userAgent)).toContain('Firefox')
    expect(await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true)
    await sees('Nothing is waiting')
    await sees('finance', '.me')
    expect(page.url()).not.toContain('token')
    await accessible()

    const refund = await pause('refund', { amount: 90 })
    await open('refund')
    await press('Approve')
    await sees('Approved by finance')
    expect(effects).toEqual([])
    await refund.resume()
    await refund.resume()
    await sees('The call ran.')
    expect(effects).toEqual([{ amount: 90 }])

    const mail = await pause('mail', { to: 'a' })
    await page.keyboard.type('/mail\n')
    await lists(['mail'])
    await page.keyboard.press('j')
    await armed('Approve')
    await page.keyboard.type('rnot a friend\n')
    await sees('Rejected by finance')
    expect((await mail.resume()).message).toMatch(/Reason: not a friend$/)
    expect(effects).toHaveLength(1)

    await view('History')
    await lists(['mail', 'refund'])
    await page.getByLabel('Search').fill('refund')
    await lists(['refund'])
  })
})
