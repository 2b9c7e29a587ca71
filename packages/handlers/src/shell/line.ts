// Walks a command line and everything in it, and collects what stands against running it.
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash'
import { readerDoubt } from './read-only/readers.ts'
import { allows, type CommandRule, denies } from './rules.ts'
import { syntaxDoubt } from './syntax.ts'
import { type Arg, quote, readWord, systemName } from './words.ts'
import { unwrap } from './wrappers.ts'

export interface Policy {
  readonly readOnly: boolean
  readonly allow: readonly CommandRule[]
  readonly deny: readonly CommandRule[]
}

const MAX_SYNTAX_DEPTH = 200
const MAX_WRAPPERS = 16
/** A script inside a script is parsed again. This bounds the characters parsed for one call. */
const MAX_PARSED = 500_000
/** How far into the arguments of a wrapper that cannot be read a denied command is looked for. */
const MAX_GUESSES = 64
const TOO_DEEP = 'The command is nested too deeply to be judged. Write it more simply.'
const CHARACTERS: Readonly<Record<string, string>> = { '\r': 'carriage return', '\ufeff': 'byte-order mark' }

/** Where in the line the walk is. */
interface Place {
  readonly wrappers: number
  /** The text is only perhaps a command, so it can be denied but raises no question of its own. */
  readonly guessing: boolean
  /** The files that `<` gives to the commands here. To a deny rule, `cat < .env` is `cat .env`. */
  readonly inputFiles: readonly Arg[]
}

const TOP: Place = { wrappers: 0, guessing: false, inputFiles: [] }

function withInputFile(place: Place, node: SyntaxNode): Place {
  if (node.type !== 'Command' && node.type !== 'Redirected') return place
  const last = node.redirects.findLast((redirect) => redirect.type === 'Redirect' && redirect.operator === '<')
  const file = last?.type === 'Redirect' ? last.target : undefined
  return file ? { ...place, inputFiles: [...place.inputFiles, readWord(file)] } : place
}

/** The texts in a word that could be a script: all of it, and the value in `--exec=...`, `-ix...` or `alias.a=!...`. */
function scriptsIn({ value }: Arg): string[] {
  const attached = /^(?:[\w.-]+=!?|-[a-z]*?x|-\w)(.+)/s.exec(value)?.[1]
  return [...(/[\s;&|]/.test(value) ? [value] : []), ...(attached ? [attached] : [])]
}

/** The text that here-documents and here-strings give a command, which a shell would run. */
function inputOf({ redirects }: Command): string[] {
  return redirects.flatMap((redirect) => {
    if (redirect.type === 'HereDoc') return [redirect.body.text]
    return redirect.type === 'HereString' && redirect.target ? [redirect.target.value] : []
  })
}

/** The findings about one call. */
export class Findings {
  /** Why the call must not run. */
  denial: string | undefined
  /** Each part that is not known to be harmless, and why. */
  readonly doubts = new Set<string>()
  readonly #policy: Policy
  /** The words that an allow rule spells out. The rule `sudo apt update` thus also covers the `apt update` inside. */
  readonly #allowed = new Set<Arg>()
  #parsed = 0

  constructor(policy: Policy) {
    this.#policy = policy
  }

  addScript(source: string, place = TOP): void {
    if (this.denial) return
    // The parser and the shell may not agree on where such a character ends a word or a line.
    const control = /[^\P{Cc}\t\n]|^\ufeff/u.exec(source)?.[0]
    if (control) this.#doubt(place, control, `the line holds a ${CHARACTERS[control] ?? 'control character'}`)
    this.#visit(parse(source), source, place, 0)
  }

  addCommand(command: readonly Arg[], place = TOP, input: readonly string[] = []): void {
    const [name] = command
    if (!name || this.denial) return
    if (place.wrappers > MAX_WRAPPERS) {
      this.denial = TOO_DEEP
      return
    }
    const text = command.map((arg) => arg.text).join(' ')
    this.#applyDeny(command, text, place)
    for (const rule of this.#policy.allow) {
      if (allows(rule, command)) for (const arg of command.slice(0, rule.words.length + 1)) this.#allowed.add(arg)
    }
    const wrapped = unwrap(command)
    const inside = { ...place, wrappers: place.wrappers + 1 }
    if (wrapped === 'hidden') {
      this.#guess(command, text, input, inside)
      // `npx tsc` names what is run, but `npx` or `bash -c` alone would allow everything.
      const named = command.slice(1).some((arg) => this.#allowed.has(arg) && !arg.value.startsWith('-'))
      if (!named) this.#doubt(place, text, 'what it runs cannot be told from the line')
      return
    }
    const passes = this.#allowed.has(name) || (wrapped?.transparent && systemName(name))
    if (!passes) this.#doubt(place, text, this.#reasonAgainst(name, command.slice(1)))
    for (const inner of wrapped?.commands ?? []) this.addCommand(inner, inside, input)
    if (wrapped?.script) {
      this.addScript(wrapped.script.value, { ...inside, guessing: place.guessing || this.#allowed.has(wrapped.script) })
    }
  }

  #reasonAgainst(name: Arg, args: readonly Arg[]): string | undefined {
    if (!name.known) return 'the name of the program comes from an expansion'
    return this.#policy.readOnly ? readerDoubt(name, args) : 'no allow rule covers it'
  }

  #doubt(place: Place, part: string, reason: string | undefined): void {
    if (reason && !place.guessing) this.doubts.add(`${quote(part)}: ${reason}`)
  }

  #applyDeny(command: readonly Arg[], text: string, place: Place): void {
    const words = [...command, ...place.inputFiles]
    // A group's input file is read again for each command in the group.
    for (const file of place.inputFiles) this.#parsed += file.text.length
    for (const rule of this.#policy.deny) {
      const match = denies(rule, words)
      if (match === 'yes') this.denial ??= `${quote(text)} is not allowed: the rule ${quote(rule.text)} denies it.`
      // Also while guessing, since an allow rule may be about to pass the wrapper.
      if (match === 'maybe')
        this.#doubt({ ...place, guessing: false }, text, `it may be the denied ${quote(rule.text)}`)
    }
  }

  /** Any word may start the hidden command, and any text may be a script. */
  #guess(command: readonly Arg[], text: string, input: readonly string[], place: Place): void {
    if (this.#policy.deny.length === 0) return
    for (let i = 1; i < Math.min(command.length, MAX_GUESSES); i++) this.#applyDeny(command.slice(i), text, place)
    const scripts = command.slice(1).flatMap(scriptsIn)
    for (const script of [...scripts, ...input]) this.addScript(script, { ...place, guessing: true })
  }

  /** The parser may give up at an error, so a denied command is also looked for after each separator. */
  #addUnparsed(script: string, error: string, place: Place): void {
    this.#doubt(place, script, `it cannot be parsed (${quote(error)})`)
    const pieces = script.split(/[;&|()`\n]/)
    if (pieces.length === 1 || this.#policy.deny.length === 0) return
    for (const piece of new Set(pieces)) this.addScript(piece, { ...place, guessing: true })
  }

  #visit(node: SyntaxNode, outerSource: string, place: Place, depth: number): void {
    if (node.type === 'Script') this.#parsed += node.end - node.pos
    if (depth > MAX_SYNTAX_DEPTH || this.#parsed > MAX_PARSED) this.denial ??= TOO_DEEP
    if (this.denial) return
    // A script in backticks has positions in its own text, without the escapes.
    const source = (node.type === 'Script' && node.source) || outerSource
    const text = source.slice(node.pos, node.end)
    const error = node.type === 'Script' ? node.errors?.[0] : undefined
    if (error) this.#addUnparsed(text, error.message, place)
    this.#doubt(place, text, syntaxDoubt(node, text))
    const inside = withInputFile(place, node)
    if (node.type === 'Command' && node.name) {
      this.addCommand([node.name, ...node.args].map(readWord), inside, inputOf(node))
    }
    forEachChild(node, (child) => this.#visit(child, source, node.type === 'Redirected' ? inside : place, depth + 1))
  }
}
