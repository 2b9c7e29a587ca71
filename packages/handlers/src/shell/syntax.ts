// Judges the shell's own constructs. The commands in them are judged in line.ts.
import type { Command, ParameterExpansionPart, Redirect, SyntaxNode, TestBinaryExpression, Word } from 'unbash'
import { isHarmlessSetting, isScriptVariable } from './variables.ts'
import { readWord } from './words.ts'

/** Bash evaluates a variable's text as arithmetic, and with it any `a[$(command)]` that the text holds. */
const ARITHMETIC = 'arithmetic on anything but plain numbers can run a command'
/** Many tools start /bin/sh, which is often not bash. */
const NOT_PORTABLE = 'sh reads this differently from bash'
const SETS_VARIABLE = 'it sets a variable that can change what programs do'

const isNumber = (text: string): boolean => /^ ?-?\d+$/.test(text)

/** Braces are expanded first, as text. `{$,}[x]` gives `$[x]`, and `{Z..a}` gives a backslash and a backtick. */
const isPlainBraces = (text: string): boolean => !/[$`\\]|[A-Z]\.\.[a-z]|[a-z]\.\.[A-Z]/.test(text)

/** Bash expands `{a}b,c}` to two words, which the parser takes for plain text. */
function hidesBraces({ text, parts }: Word): boolean {
  const unquoted =
    parts?.map((part) => (part.type === 'Literal' || part.type === 'Glob' ? part.text : '_')).join('') ?? text
  return /^[^{]*\{[^,]*,.*\}/s.test(unquoted.replace(/\\./gs, '_'))
}

function redirectDoubt({ operator, descriptor, target }: Redirect): string | undefined {
  const file = target && readWord(target)
  const stream = descriptor?.type === 'FileDescriptor' ? descriptor.value : descriptor?.name
  // Other streams are left out: after `1<file`, a write to /dev/stdout is a write to the file.
  const usual = stream === undefined || (operator === '<' ? stream === 0 : stream === 1 || stream === 2)
  if (!file || !usual || operator === '<&') return 'it rearranges the open files'
  if (operator === '<') {
    const isSocket = (path: string): boolean =>
      file.start.startsWith(path) || (!file.known && path.startsWith(file.start))
    return ['/dev/tcp/', '/dev/udp/'].some(isSocket) ? 'it could open a network connection' : undefined
  }
  const harmless = operator === '>&' ? /^[12-]$/ : /^\/dev\/(?:null|stdout|stderr)$/
  return file.known && harmless.test(file.value) ? undefined : 'it writes to a file'
}

function commandDoubt({ name, prefix, suffix }: Command): string | undefined {
  for (const part of prefix) {
    if (part.type !== 'Assignment') continue
    if (part.index || part.value.type === 'ArrayValue') return ARITHMETIC
    const { known, value } = readWord(part.value)
    const isSetting = known && !part.append && isHarmlessSetting(`${part.name}=${value}`)
    // Before a command the variable goes into its environment, where any name may mean something.
    if (!isSetting && (name || !isScriptVariable(part.name))) return SETS_VARIABLE
  }
  // To sh, `ls &>/dev/null rm x` is two commands.
  const both = suffix.findIndex((part) => part.type === 'Redirect' && part.operator.startsWith('&'))
  return both >= 0 && suffix.slice(both).some(({ type }) => type === 'Word') ? NOT_PORTABLE : undefined
}

function parameterDoubt({ text, prefix, index, operation }: ParameterExpansionPart): string | undefined {
  if (index && !/^(?:\d+|[@*])$/.test(index.text)) return ARITHMETIC
  if (text.includes("'")) return NOT_PORTABLE
  const unknown = 'this kind of expansion can set a variable or run a command'
  if (prefix === '!') return unknown
  switch (operation?.type) {
    case undefined:
    case 'Remove':
    case 'Replace':
    case 'CaseModification':
      return undefined
    case 'Default':
      return operation.operator.endsWith('=') ? unknown : undefined
    case 'Slice':
      return isNumber(operation.offset.text) && isNumber(operation.length?.text ?? '0') ? undefined : ARITHMETIC
    default:
      return unknown
  }
}

function comparisonDoubt({ operator, left, right }: TestBinaryExpression): string | undefined {
  if (['=', '==', '!=', '-nt', '-ot', '-ef'].includes(operator)) return undefined
  if (!operator.startsWith('-')) return NOT_PORTABLE
  return [left, right].every(({ text }) => isNumber(text) || text === '$?') ? undefined : ARITHMETIC
}

/** These only hold text or other nodes, and each of those is judged by itself. */
const HARMLESS = new Set<SyntaxNode['type']>([
  ...(['Script', 'Statement', 'CompoundList', 'AndOr', 'Pipeline', 'Time', 'Negation', 'Redirected'] as const),
  ...(['If', 'Elif', 'While', 'Case', 'CaseItem', 'Subshell', 'BraceGroup', 'Assignment', 'TestNot'] as const),
  ...(['Literal', 'SingleQuoted', 'DoubleQuoted', 'Glob', 'SimpleExpansion'] as const),
  ...(['Default', 'Remove', 'Replace', 'Slice', 'CaseModification', 'FileDescriptor'] as const),
  ...(['HereDocDelimiter', 'HereDocBody', 'ArithmeticBinary', 'ArithmeticUnary', 'ArithmeticGroup'] as const),
])

/** Why this node, apart from its children, is not known to be harmless. */
export function syntaxDoubt(node: SyntaxNode, text: string): string | undefined {
  switch (node.type) {
    case 'Command':
      return commandDoubt(node)
    case 'Redirect':
      return redirectDoubt(node)
    case 'HereString':
    case 'HereDoc':
      if (node.descriptor) return 'it rearranges the open files'
      return node.type === 'HereDoc' && !node.closing ? 'the here-document has no end' : undefined
    case 'For':
      return isScriptVariable(node.name.text) ? undefined : SETS_VARIABLE
    case 'Function':
      return 'a function can replace any command'
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      return node.script && !text.startsWith('${') ? undefined : 'this kind of substitution is not judged'
    case 'ParameterExpansion':
      return parameterDoubt(node)
    case 'Word':
      return hidesBraces(node) ? 'it is not clear what these braces expand to' : undefined
    case 'BraceExpansion':
      return isPlainBraces(text) ? undefined : 'these braces could build another expansion'
    case 'AnsiCQuoted':
      return text.includes("\\'") ? NOT_PORTABLE : undefined
    case 'ArithmeticExpansion':
      return /^\$\(\([\d\s()*/%+-]*\)\)$/.test(text) ? undefined : ARITHMETIC
    case 'ArithmeticWord':
      return undefined
    case 'TestCommand':
      return text.includes('\n') ? NOT_PORTABLE : undefined
    case 'TestLogical':
      return node.operands.every(({ type }) => type === 'TestUnary') && !/(?:&&|\|\|)\s*[^\s-]/.test(text)
        ? undefined
        : NOT_PORTABLE
    case 'TestUnary':
      return /^-[defhLnprsSwxz]$/.test(node.operator) ? undefined : 'this test is not known to be harmless'
    case 'TestBinary':
      return comparisonDoubt(node)
    default:
      return HARMLESS.has(node.type) ? undefined : 'this construct is not known to be harmless'
  }
}
