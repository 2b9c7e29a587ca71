// Where the value after a name such as `password` ends, and whether it is only prose or source code.
import { matchAt, type Span } from './finder.ts'

const QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*){0,4096}"?|'[^'\n]*'?|`[^`\n]*`?|\\"[^"\n]*"?/y
/** Up to a space or a quote that closes, or to the next setting of a query or a connection string. */
const BARE = /<[\w -]{1,64}>|\S*?(?=\\[nr]\w*[=:"]|[&;,]\w{1,32}=|\\?["'`][,;)}\]]*(?:\s|$)|["'],["']|\s|$)/y
/** A value in a .env file may hold spaces. */
const REST_OF_LINE = /[^\r\n]*?(?= #| \w{1,64}=|[\r\n]|$)/y
const IN_ELEMENT = /[^<>\n]+(?=<\/)/y

const CODE = [
  /^(?:[sS]tring|str|number|int|bool|boolean|any|bytes|await|new|required|optional)\W*$/,
  // A call or an index, and a member that is named for a secret.
  /^\(?[a-z_][\w.]*[([](?:["'`)]|[a-z_][\w.]*[,)\]]|$)/,
  /^\(?[a-z_]\w*\??\.[\w.?]*(?:pass|pwd|secret|key|token)|^process\.env\./i,
  // A variable that ends its statement, and the start of a list or a block.
  /^[a-z_]+[,;)]+:?$/i,
  /^[{[(|>][\]})-]?[,;]?$/,
]

interface Value {
  readonly span: Span
  /** It is prose or source code. */
  readonly harmless: boolean
}

/** `joint` is what stands between the name and `start`, such as `: `. */
export function valueAfter(text: string, start: number, name: string, joint: string): Value | undefined {
  const found = (value = '', harmless = false, from = start): Value => ({ span: [from, from + value.length], harmless })
  const isOption = name.startsWith('--')
  if (joint === ' ' && !isOption) return undefined
  if (joint === '>') return found(matchAt(IN_ELEMENT, text, start))

  const quoted = matchAt(QUOTED, text, start)
  if (quoted) {
    const quote = /^\\?./.exec(quoted)?.[0] ?? ''
    const inside = quoted.slice(quote.length, quoted.endsWith(quote) ? -quote.length : undefined)
    // In `ask('Password: ', x)` the quote closes a string.
    return found(inside, /^(?:, |\)[;:]?$)/.test(inside), start + quote.length)
  }

  const nameStart = start - joint.length - name.length
  const before = text.slice(Math.max(0, nameStart - 8), nameStart)
  const isVariable = joint === '=' && name === name.toUpperCase()
  const startsLine = /(?:^|[\n\ufeff]|export )$/.test(before)
  if (isVariable && startsLine) return found(matchAt(REST_OF_LINE, text, start)?.trimEnd())
  const value = matchAt(BARE, text, start) ?? ''
  if (isVariable || isOption || (joint === '=' && /[;?&]$/.test(before))) return found(value)

  // In "the password is wrong" and "Password: see the note", a plain word is prose.
  const goesOn = joint !== '=' && /^ [^\s#]/.test(text.slice(start + value.length, start + value.length + 2))
  const isProse = (goesOn || joint.includes(' is')) && /^[\p{L}'-]*[.,!?:]?$/u.test(value)
  const isAssignment = /(?:const|let|var) $/.test(before) || /^(?:self|this)\./.test(name)
  const isCall = joint === ' = ' && /^\(?[\w.]+[([]/.test(value)
  return found(value, isProse || isAssignment || isCall || CODE.some((form) => form.test(value)))
}
