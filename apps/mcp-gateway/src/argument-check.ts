// Checks arguments against a server's JSON Schema as the hosts, the inbox and the worker do.
import type { Tool } from '@modelcontextprotocol/server'
import { checkSchema } from '@reins/adapters/schema'
import type { CallOptions, ToolInput } from '@reins/core'
import { log, messageOf } from './log.ts'

type Check = (input: ToolInput) => unknown

const checks = new WeakMap<Tool, Check>()
const warned = new WeakSet<Tool>()

/** The validator meets a pattern in another language's syntax, or a `$ref` that leads nowhere, only when a value does. */
const isSchemasFault = (error: unknown): boolean =>
  error instanceof SyntaxError || messageOf(error).startsWith('Unresolved $ref')

const WIDER: Readonly<Record<string, string>> = { '\\w': '\\p{L}\\p{M}\\p{N}_', '\\d': '\\p{Nd}' }

/** To a server in Python, Rust or .NET, `\w` and `\d` match the letters and digits of every script. */
function forEveryScript(pattern: string): string {
  return pattern.replace(/\[(?:\\.|[^\]\\])*\]|\\./gs, (token) => {
    // The set itself stays at both ends, so that a hyphen beside it still makes no range.
    const widened = token.replace(/\\./gs, (set) => (WIDER[set] ? `${set}${WIDER[set]}${set}` : set))
    return WIDER[token] ? `[${widened}]` : widened
  })
}

function checkFor({ name, inputSchema = { type: 'object' } }: Tool): Check {
  const widen = (key: string, value: unknown): unknown =>
    key === 'pattern' && typeof value === 'string' ? forEveryScript(value) : value
  const asWritten = checkSchema(name, inputSchema)
  const widened = checkSchema(name, JSON.parse(JSON.stringify(inputSchema), widen))
  return (input) => {
    try {
      return asWritten.validate(input)
    } catch {
      return widened.validate(input)
    }
  }
}

function unchecked(tool: Tool, error: unknown): CallOptions {
  const [why] = messageOf(error).split('\n')
  if (!warned.has(tool)) log(`the schema of ${tool.name} cannot be checked, so edits to its calls are refused: ${why}`)
  warned.add(tool)
  return {}
}

/** Refuses the arguments, or passes them with the check for an edit. A schema that cannot be read is left to the server. */
export function argumentCheck(tool: Tool, input: ToolInput): CallOptions {
  let check = checks.get(tool)
  try {
    check ??= checkFor(tool)
    checks.set(tool, check)
    check(input)
    return { validate: check, parsed: input }
  } catch (error) {
    if (!check || isSchemasFault(error)) return unchecked(tool, error)
    return { invalid: `INVALID_ARGUMENTS: ${messageOf(error)}` }
  }
}
