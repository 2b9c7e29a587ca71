import { checkOptions, isRecord, type Rule, refuse, someOf } from '../options.ts'
import { findCards } from './card.ts'
import { findEmails } from './email.ts'
import type { Finder } from './finder.ts'
import { findIps } from './ip.ts'
import { deepScrubber } from './json.ts'
import { findSecretsInCommands } from './secret-commands.ts'
import { findSecretFormats } from './secret-formats.ts'
import { findNamedSecrets } from './secret-names.ts'
import { findSsns } from './ssn.ts'
import { patternFinder, scrubber } from './text.ts'

const DEFAULT_KINDS = ['email', 'iban', 'card', 'phone'] as const
const KINDS = [...DEFAULT_KINDS, 'secret', 'ssn', 'ip'] as const

export interface RedactorOptions {
  /**
   * The default is `email`, `iban`, `card` and `phone`. A list replaces the default.
   *
   * A card needs an issuer's prefix, its length and the Luhn check, and is missed if it has over 16 digits and was
   * parsed as a number. An IBAN needs its country's length and checksums. A phone number needs a country code, the form
   * of one of `countries`, or a label such as `phone`, and its extension stays. An SSN needs dashes or a label.
   *
   * A secret under a name such as `token` or `auth` needs 12 characters with letters and digits. Placeholders such as
   * `$DB_PASSWORD` stay, and a YAML value on the line below its name is found only by its form.
   */
  readonly kinds?: readonly (typeof KINDS)[number][]
  /** A match becomes `[its key]`. */
  readonly patterns?: Readonly<Record<string, RegExp>>
  /**
   * Whose phone numbers are found without a country code. The default is `['US']`. Outside North America, a number is
   * missed if it lacks the leading `0` and directly follows another number, and each country slows down text that is
   * dense with digits.
   */
  readonly countries?: readonly string[]
}

/** Gives a redacted copy, or the value itself if it holds nothing to redact. */
export interface Redactor {
  (text: string): string
  (value: unknown): unknown
}

const isPattern = ([name, pattern]: [string, unknown]): boolean => /^[\w-]+$/.test(name) && pattern instanceof RegExp

export const REDACTOR: Readonly<Record<keyof RedactorOptions, Rule>> = {
  kinds: someOf(KINDS),
  patterns: [
    (value) => isRecord(value) && Object.keys(value).length > 0 && Object.entries(value).every(isPattern),
    'an object of regular expressions under one-word names, such as { token: /tok_\\w+/ }',
  ],
  countries: [
    // "UK" is the usual slip, and is worth catching before the library has loaded.
    (value) =>
      Array.isArray(value) && value.every((code) => typeof code === 'string' && /^(?!uk)[a-z]{2}$/i.test(code)),
    'an array of ISO country codes, such as ["US", "GB"]',
  ],
}

const findSecrets: Finder = (text, key) => [
  ...findSecretFormats(text),
  ...findNamedSecrets(text, key),
  ...findSecretsInCommands(text),
]

/** The two libraries load only here, so that importing the package stays quick. */
async function load(
  owner: string,
  { kinds = DEFAULT_KINDS, patterns = {}, countries = ['US'] }: RedactorOptions,
): Promise<Redactor> {
  const finders = new Map<string, Finder>()
  if (kinds.includes('secret')) finders.set('secret', findSecrets)
  if (kinds.includes('ssn')) finders.set('ssn', findSsns)
  if (kinds.includes('ip')) finders.set('ip', findIps)
  if (kinds.includes('email')) finders.set('email', findEmails)
  if (kinds.includes('iban')) finders.set('iban', (await import('./iban.ts')).findIbans)
  if (kinds.includes('card')) finders.set('card', findCards)
  if (kinds.includes('phone')) finders.set('phone', (await import('./phone.ts')).phoneFinder(owner, countries))
  const names = [...kinds, ...Object.keys(patterns)]
  const own = Object.entries(patterns).map(([name, pattern]) => [name, patternFinder(pattern, names)] as const)
  return deepScrubber(scrubber([...finders, ...own]), scrubber(own)) as Redactor
}

/** Throws at once for options that would find nothing. */
export function loadRedactor(owner: string, options: RedactorOptions): Promise<Redactor> {
  if (options.kinds?.length === 0 && !options.patterns) refuse(owner, 'kinds is empty and there are no patterns')
  return load(owner, options)
}

/** What `redact` does, as a function for any text or JSON. */
export async function redactor(options: RedactorOptions = {}): Promise<Redactor> {
  checkOptions('redactor', options, REDACTOR)
  return loadRedactor('redactor', options)
}
