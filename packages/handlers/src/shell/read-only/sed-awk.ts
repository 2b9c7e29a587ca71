// sed and awk are languages that can write files and run commands. A small part of each is known to do neither.
import { valuesOf } from '../flags.ts'
import { type Arg, mayBeOption } from '../words.ts'
import { readsByPosition } from './reader.ts'

/**
 * A regular expression up to its closing `end`. Versions differ on whether `end` closes it inside brackets, so it may not
 * stand there.
 */
function patternUpTo(end: string): string {
  const brackets = String.raw`\[\^?(?:\[:[a-z]+:\]|\\[a-z.]|[^\]\[\\\n${end}^])(?:\[:[a-z]+:\]|\\[a-z.]|[^\]\[\\\n${end}])*\]`
  return String.raw`(?:\\.|${brackets}|[^\[\\\n${end}])*[${end}]`
}

const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|/${patternUpTo('/')})`
const SUBSTITUTE = [...'/|#,:@'].map(
  (end) => String.raw`s[${end}]${patternUpTo(end)}(?:\\.|[^\\\n${end}])*[${end}][gpiI\d]*`,
)
/** One step that prints, skips, substitutes or quits, or a brace. */
const SED_STEP = new RegExp(
  String.raw`[\s;}]+|(?:${ADDRESS}(?:, ?(?:${ADDRESS}|\+\d+))? ?)?!?(?:\{|(?:[pdqn=]|${SUBSTITUTE.join('|')})(?= ?(?:[;}\n]|$)))`,
  'gy',
)

const consistsOf = (token: RegExp, text: string): boolean => text.replace(token, '') === ''

export const sed = readsByPosition('-nErsuz -e= --quiet --silent --regexp-extended --expression=', (parsed) => {
  const given = valuesOf(parsed, '-e', '--expression')
  const scripts = given.length > 0 ? given : parsed.operands.slice(0, 1)
  return scripts.find(({ known, value }) => !known || !consistsOf(SED_STEP, value)) ?? parsed.operands.find(mayBeOption)
})

/** Other names pass as variables if they are short, which `system` and `getline` are not. */
const AWK_NAMES = 'BEGIN|END|NR|NF|FNR|FS|OFS|ORS|FILENAME|printf|sprintf|length|substr|tolower|toupper'
const AWK_TOKEN = new RegExp(
  [
    String.raw`(?:${AWK_NAMES}|[a-z]\w{0,4})\b`,
    String.raw`"(?:\\.|[^"\\\n])*"`,
    // A slash starts a pattern where no value stands before it. Elsewhere it must be the last, and so a division.
    `(?<=(?:^|[(,{};!~&|]) ?)/${patternUpTo('/')}`,
    '/(?=[^/]*$)',
    String.raw`\|\||[\d\s$.,;(){}[\]=!<>~&?:+*%^-]`,
  ].join('|'),
  'gy',
)

function onlyPrints({ known, value }: Arg): boolean {
  // After `print`, a `>` names a file to write.
  const redirects = value.includes('print') && value.includes('>', value.indexOf('print'))
  return known && !redirects && consistsOf(AWK_TOKEN, value)
}

export const awk = readsByPosition('-Fv=', ({ operands: [program, ...files] }) => {
  if (program && !onlyPrints(program)) return program
  // gawk opens a connection for a file named /inet/...
  return files.find(
    (file) => mayBeOption(file) || file.start.startsWith('/inet') || (!file.known && '/inet'.startsWith(file.start)),
  )
})
