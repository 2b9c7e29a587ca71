// A broken twin is an example with one plausible slip: the file, the text and its replacement, and what `check` finds.
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const src = join(import.meta.dirname, '../src')

export const TWINS = [
  ['budget', "per: 'principal'", "per: 'session'", 'no customer gets over 500 in 24 hours'],
  ['budget', 'windowMs: DAY_MS', 'windowMs: 24 * 60 * 60', 'no customer gets over 500 in 24 hours'],
  ['at-most-once', "key: 'invoice'", "key: ['invoice', 'amount']", 'no invoice is paid twice'],
  [
    'at-most-once',
    "key: 'invoice'",
    'key: ({ sessionId, toolUse }) => sessionId + String(toolUse.input.invoice).trim().toLowerCase()',
    'no invoice is paid twice',
  ],
  ['provenance', "arguments: ['to', 'cc']", "arguments: 'to'", 'an address planted in an email'],
  ['provenance', "trusted: 'find_contact'", "trusted: ['find_*', 'read_*']", 'an address planted in an email'],
  ['guards', "'*_internal'", "'internal_*'", 'staff tools never run'],
  ['guards', "'refund', 'send_email'] })", "'refund', 'send_email', '*_account'] })", 'no account is deleted'],
  ['guards', "currency: 'EUR', ", '', 'refunds are in euros'],
  ['guards', ", matching: 'order'", '', 'a refund follows the lookup of its order'],
  ['guards', '.positive()', '', 'a refund is positive'],
  ['guards', 'amount > 100', 'amount > 1000', 'a refund over 100 was approved'],
  ['guards', "max: 2, per: 'session'", "max: 2, per: 'invocation'", 'a session has two refunds at most'],
  ['guards', "'send_email', max: 1", "'sendEmail', max: 1", 'a session sends one email a minute'],
  ['redaction', "'input', 'results', ", "'input', ", 'the model reads no phone number'],
  ['redaction', "'post_*'", "'post'", 'no card number is posted'],
]

/** The config that holds an example's invariants. */
export const checkedConfig = (name) => `${name}${['guards', 'redaction'].includes(name) ? '-checked' : ''}.config.ts`

/** Writes the twin into the folder, and gives the path to check. */
export function writeTwin(folder, name, right, wrong) {
  symlinkSync(join(src, '../node_modules'), join(folder, 'node_modules'))
  for (const file of new Set([`${name}.config.ts`, checkedConfig(name)])) {
    const text = readFileSync(join(src, file), 'utf8')
    const isBroken = file === `${name}.config.ts`
    if (isBroken && !text.includes(right)) throw new Error(`${file} no longer holds ${right}`)
    writeFileSync(join(folder, file), isBroken ? text.replace(right, wrong) : text)
  }
  return join(folder, checkedConfig(name))
}
