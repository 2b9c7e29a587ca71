import { describe, expect, test } from 'vitest'
import { available } from '../../../tooling/services.ts'
import { desk } from './desk.ts'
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
    await lists(['mail'])
    await page.getByLabel('Search').fill('')
    await lists(['mail', 'refund'])
    await page.getByLabel('Search').fill('refund')
    await lists(['refund'])
  })

  test('a team edits in the form, is interrupted, answers together and goes back', async () => {
    const { refund, signIn, paid } = await desk({ screen: FIREFOX })
    const [large, small] = [await refund({ order: 'large', amount: 2000 }), await refund({ order: 'small', amount: 5 })]
    const { page, open, press, armed, view, sees, accessible } = await signIn('controller', `call=${small.id}`)
    await armed('Approve')
    await page.keyboard.type('rNo, ')
    await small.decide('intern', { response: false })
    await sees('Rejected by intern')
    await page.keyboard.type('j')
    await sees('Shortcuts are off')

    await open('large')
    await press('Edit…')
    await page.getByLabel('amount', { exact: true }).fill('-80')
    await sees('amount must be more than 0.')
    await page.getByLabel('amount', { exact: true }).fill('1800')
    await press('Approve edited call')
    await sees('You have approved.')
    await view('Trust')
    await page.evaluate(() => history.back())
    await sees('Changed amount from 2000 to 1800', '.timeline')
    await accessible()

    const treasurer = await signIn('treasurer')
    await treasurer.page.getByLabel('order: "large"').check()
    await treasurer.press('Approve selected…')
    await treasurer.press('Approve 1 call')
    await treasurer.sees('1 of 1 answers confirmed')
    await large.resume()
    expect(paid).toEqual([{ order: 'large', amount: 1800, currency: 'USD' }])
  })
})
