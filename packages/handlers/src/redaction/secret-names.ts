// Secrets that only their name gives away: a JSON key, a variable, a setting, a header or an option.
import type { Span } from './finder.ts'
import { valueAfter } from './secret-values.ts'

const MAX_NAME_LENGTH = 64

/** Any value under these names is a secret. */
const CERTAIN =
  /(?:pass(?:word|wd|phrase|code)|secret(?:_string)?|sshpass|(?:^|_)(?:db|smtp|mail|mysql|redis|admin|user|root)_(?:pass|pwd?)|(?:api|access|secret|private|signing|encryption|master|account)_?key(?:_base)?|(?:access|refresh|auth|api|bearer|session)_?token)$/
/** These also name other things, such as a coin or a folder, so the value must look random. */
const LIKELY =
  /(?:token|(?:^|_)(?:auth|authorization|credentials?|cookie|pass|pwd|pat)|client_key_data|dockerconfigjson|(?:license|subscription|functions|tls)_key)$/
const PAGING = /(?:page|next|continuation|pagination|cursor|sync|idempotency|client|request)_?token$/
/** In capitals, as a variable, `STRIPE_KEY` is a secret far more often than `row_key` is. */
const KEY_VARIABLE = /(?<!PUBLIC|PUBLISHABLE|IDEMPOTENCY|CACHE|PARTITION|SORT|PRIMARY|OBJECT|S3)_KEY$|_SALT$/
const PASSWORD_VARIABLE = /[A-Z\d]_(?:PASS|PWD?)$/
/** The last word of a variable such as `API_KEY_STAGING`, unless it says that the value only describes the secret. */
const QUALIFIER =
  /(?<=[A-Z])_(?!(?:ID|NAME|FILE|PATH|DIR|UR[LI]|ENDPOINT|ARN|REF|HEADER|PREFIX|VERSION|AT|EXPIR[A-Z]+)$)[A-Z]+$/

type Certainty = 'certain' | 'likely'

/** How sure it is that a value under this name is a secret. */
export function secretName(written: string): Certainty | undefined {
  const end = written.slice(-MAX_NAME_LENGTH)
  const certainty = byEnding(end)
  if (certainty || !QUALIFIER.test(end)) return certainty
  return byEnding(end.replace(QUALIFIER, '')) === 'certain' ? 'likely' : undefined
}

function byEnding(end: string): Certainty | undefined {
  const name = end
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[ .-]/g, '_')
    .toLowerCase()
    .replace(/(?:_?\d{1,2}|s(?<=(?:word|key|secret)s))$/, '')
  if (CERTAIN.test(name) || PASSWORD_VARIABLE.test(end)) return 'certain'
  return (LIKELY.test(name) && !PAGING.test(name)) || KEY_VARIABLE.test(end) ? 'likely' : undefined
}

/** What stands where a secret would: a placeholder, a reference to a variable, or a word for none. */
const STAND_IN =
  /^(?:\[[\w-]+\][,;.]?$|<[\w -]+>$|\$[a-z_]+$|\$[{(]|\{\{|%\w+%$|[*•.x]*$|(?:null|none|nil|undefined|true|false)[,;]?$)/i

export function isSecret(certainty: Certainty, value: string): boolean {
  if (STAND_IN.test(value)) return false
  if (certainty === 'certain') return true
  const isPathOrProse = /^(?:[/~.]|https?:)|^\S+ [^\s=]+ /.test(value)
  return value.length >= 12 && /\d/.test(value) && /[a-z]/i.test(value) && !isPathOrProse
}

/** The words that a telling name can end with. */
const ENDING =
  'pass(?:word|wd|phrase|code)?|pwd?|pat|salt|secret(?:string)?|token|key(?:[_-](?:base|data))?|auth(?:orization)?|credentials?|dockerconfigjson'
/** What joins a name to its value: a declaration with a type, a sign, an XML tag, prose, a `value` beside it, a space. */
const JOINTS = [
  `: ?str(?:ing)? ?= ?(?=["'])`,
  String.raw`\\?["']?\]?[ \t\u00a0]{0,24}(?::=|=>|=(?!=)|:(?!:))[ \t\u00a0]{0,24}`,
  '>',
  '"? is:? ',
  String.raw`["']?\r?\n[ \t]{0,40}value: |" value=`,
  String.raw` (?=[^\s-])`,
]
const LABEL = new RegExp(String.raw`(?:${ENDING})(?:_?\d{1,2}|_[a-z]{1,16})?(${JOINTS.join('|')})`, 'gi')
const NAME_BEFORE = /(?:(?:api|access|secret|private) )?[\w.-]*$/i

export function* findNamedSecrets(text: string, key: string): Iterable<Span> {
  const underKey = secretName(key)
  if (underKey && isSecret(underKey, text.trim())) yield [0, text.length]

  let done = 0
  for (const { 0: label, 1: joint = '', index } of text.matchAll(LABEL)) {
    const start = index + label.length
    if (start < done) continue
    const nameEnd = start - joint.length
    const name = NAME_BEFORE.exec(text.slice(Math.max(0, nameEnd - MAX_NAME_LENGTH), nameEnd))?.[0] ?? ''
    const certainty = secretName(name)
    const found = certainty && valueAfter(text, start, name, joint)
    if (!certainty || !found) continue
    // `ENV API_KEY value` reads like "set API_KEY first", so there the value must look random.
    const afterSpace = joint === ' ' && !name.startsWith('--')
    const secret = !found.harmless && isSecret(afterSpace ? 'likely' : certainty, text.slice(...found.span))
    if (secret) yield found.span
    // A short value that is no secret may hold one, as in `token=get(password="x")`. A long one is not read twice.
    if (secret || found.span[1] - start > 256) done = found.span[1]
  }
}
