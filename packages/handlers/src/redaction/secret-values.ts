// Where the value after a name such as `password` ends, and whether it is only prose or source code.
import { matchAt, type Span } from './finder.ts'

const QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*){0,4096}"?|'[^'\n]*'?|`[^`\n]*`?|\\"[^"\n]*"?/y
/** Up to a space or a quote that closes, or to the next setting of a query or a connection string. */
const BARE = /<[\w -]{1,64}>|\S*?(?=\\[nr]\w*[=:"]|[&;,]\w{1,32}=|\\?["'`][,;)}\]]*(?:\s|$)|["'],["']|\s|$)/y
/** A value in a .env file may hold spaces. */
const REST_OF_LINE = /[^\r\n]*?(?= #| \w{1,64}=|[\r\n]|$)/y
/** So may one in the middle of a connection string. */
const TO_NEXT_SETTING = /[^;\r\n"']{1,128}(?=; ?\w[\w ]{0,31}=)/y
const TO_BRACE = /[^}\r\n]{0,256}/y
/** In YAML a tag or an anchor may come before the value, and `|` or `>` puts it on the lines below. */
const YAML_PREFIX = /(?:!!\w{1,16}|&[\w-]{1,64}) (?=[^\s#])/y
const BLOCK_START = /[|>][+-]?[ \t]{0,24}[\r\n]{1,8} {1,80}/y
const LINE = /[^\r\n]*/y
const LINE_BREAKS = /[\r\n]*/y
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

/** A YAML block goes on, past empty lines too, while its lines have the indent of the first. */
function blockAt(text: string, start: number, indent: string): Span {
  let end = start
  let next = start
  do {
    end = next + (matchAt(LINE, text, next)?.length ?? 0)
    next = end + (matchAt(LINE_BREAKS, text, end)?.length ?? 0)
  } while (text.startsWith(indent, next))
  return [start, end]
}

/** `joint` is what stands between the name and `start`, such as `: `. */
export function valueAfter(text: string, start: number, name: string, joint: string): Value | undefined {
  const found = (value = '', harmless = false, from = start): Value => ({ span: [from, from + value.length], harmless })
  const isOption = name.startsWith('--')
  if (joint === ' ' && !/^-|_/.test(name)) return undefined
  if (joint === '>') return found(matchAt(IN_ELEMENT, text, start))
  const prefix = joint.endsWith(': ') && matchAt(YAML_PREFIX, text, start)
  if (prefix) return valueAfter(text, start + prefix.length, name, ':')
  const block = joint.includes(':') && matchAt(BLOCK_START, text, start)
  if (block) return { span: blockAt(text, start + block.length, block.replace(/^.*[\r\n]+/, '')), harmless: false }

  const quoted = matchAt(QUOTED, text, start)
  if (quoted) {
    const quote = /^\\?./.exec(quoted)?.[0] ?? ''
    const inside = quoted.slice(quote.length, quoted.endsWith(quote) ? -quote.length : undefined)
    // In `ask('Password: ', x)` the quote closes a string.
    return found(inside, /^(?:, |\)[;:]?$)/.test(inside), start + quote.length)
  }

  const nameStart = start - joint.length - name.length
  const before = text.slice(Math.max(0, nameStart - 8), nameStart)
  // In `${PASSWORD:-default}` the default is the secret. After `:?` comes a message.
  if (before.endsWith('${')) {
    const from = text[start] === '-' ? start + 1 : start
    return found(matchAt(TO_BRACE, text, from), text[start] === '?', from)
  }
  const setting = joint === '=' && /; ?$/.test(before) && matchAt(TO_NEXT_SETTING, text, start)
  if (setting) return found(setting)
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
