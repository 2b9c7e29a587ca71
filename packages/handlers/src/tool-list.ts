import { type BaseEvent, ReinsError } from '@reins/core'
import { loadPicomatch } from './libraries.cjs'
import { warn } from './warning.ts'

interface Entry {
  readonly text: string
  readonly negated: boolean
  readonly matches: (tool: string) => boolean
  readonly matchesAnyCase: (tool: string) => boolean
}

/** Tool names are not paths: `*` has to cross slashes, and a leading dot means nothing. */
const flat = (name: string): string => `_${name.replaceAll('/', '\uffff')}`

function matcher(glob: string, flags: string): Entry['matches'] {
  const matches = loadPicomatch()(flat(glob), { flags, windows: false })
  return (tool) => matches(flat(tool))
}

function readEntry(entry: unknown, where: string): Entry {
  const text = typeof entry === 'string' ? entry.trim() : ''
  const negated = text.startsWith('!')
  const glob = negated ? text.slice(1).trim() : text
  if (!glob) {
    throw new ReinsError('invalid_config', `${where} must be a tool name, a glob, or one of them after "!".`)
  }
  const loosely = matcher(glob, 'si')
  // A name may hold characters, such as brackets, that mean something else in a glob.
  const matchesAnyCase = (tool: string): boolean => tool.toLowerCase() === glob.toLowerCase() || loosely(tool)
  return { text, negated, matches: matcher(glob, 's'), matchesAnyCase }
}

/** Tool names and globs. An entry after `!` is an exception to the others. */
export class ToolList {
  readonly #option: string
  readonly #entries: readonly Entry[]
  #checked = false

  /** `option` is what messages call the list. */
  constructor(option: string, entries: string | readonly string[]) {
    this.#option = option
    this.#entries = [entries].flat().map((entry, index) => readEntry(entry, `${option}[${index}]`))
  }

  /** Letter case is ignored here alone, so that a slip in either kind of entry leaves the tool unallowed. */
  negates(tool: string): boolean {
    return this.#entries.some((entry) => entry.negated && entry.matchesAnyCase(tool))
  }

  allows(tool: string): boolean {
    return this.#entries.some((entry) => !entry.negated && entry.matches(tool))
  }

  /** For a list of tools to allow: an entry allows it, and no exception takes that back. */
  admits(tool: string): boolean {
    return this.allows(tool) && !this.negates(tool)
  }

  /** For a list of tools to restrict. A slip in letter case, in either kind of entry, leaves the tool restricted. */
  restricts(tool: string): boolean {
    return (
      this.#entries.some((entry) => !entry.negated && entry.matchesAnyCase(tool)) &&
      !this.#entries.some((entry) => entry.negated && entry.matches(tool))
    )
  }

  /** Warns once, at the first call whose host lists its tools. It takes the event, since hosts build that list on demand. */
  reportUnmatched(handler: string, event: Pick<BaseEvent, 'tools' | 'replay'>): void {
    // A worker only ever judges again, and has just the tools that run in the background.
    if (event.replay || this.#checked || this.#entries.length === 0 || !event.tools?.length) return
    this.#checked = true
    const tools = event.tools.map(({ name }) => name)
    for (const { text, matches, matchesAnyCase } of this.#entries) {
      if (tools.some(matches)) continue
      const near = tools.find(matchesAnyCase)
      const advice = near ? `"${near}" differs only in letter case.` : 'Correct it, unless it is for another agent.'
      const message = `${handler}: the ${this.#option} entry "${text}" matches none of this agent's tools. ${advice}`
      warn('REINS_UNMATCHED_TOOL', message)
    }
  }
}
