// Checks arguments against a server's JSON Schema as the hosts, the inbox and the worker do.
import type { Tool } from '@modelcontextprotocol/server'
import { checkSchema } from '@reins/adapters/internal/schema'
import type { CallOptions, ToolInput } from '@reins/core'
import { forEveryScript } from './every-script.ts'
import { log, messageOf } from './log.ts'
import { withoutFaults } from './schema-faults.ts'

type Check = (input: ToolInput) => unknown

interface Checks {
  readonly whole: Check
  /** For a schema with a fault: what it is, and a check of the rest. */
  readonly faulty?: { readonly fault: string; readonly rest: Check }
}

const checks = new WeakMap<Tool, Checks>()
const warned = new WeakSet<Tool>()

/** The validator meets a `$ref` that leads nowhere only when a value does. */
const isDeadRef = (error: unknown): boolean => messageOf(error).startsWith('Unresolved $ref')

function checkInAnyScript(name: string, schema: object): Check {
  const asWritten = checkSchema(name, schema)
  const widened = checkSchema(name, forEveryScript(schema))
  return (input) => {
    try {
      return asWritten.validate(input)
    } catch {
      return widened.validate(input)
    }
  }
}

function checksFor({ name, inputSchema = { type: 'object' } }: Tool): Checks {
  const whole = checkInAnyScript(name, inputSchema)
  const { fault, rest } = withoutFaults(inputSchema)
  return fault ? { whole, faulty: { fault, rest: checkInAnyScript(name, rest) } } : { whole }
}

function unchecked(tool: Tool, fault: string): CallOptions {
  const [why] = fault.split('\n')
  if (!warned.has(tool)) log(`the schema of ${tool.name} cannot be checked, so edits to its calls are refused: ${why}`)
  warned.add(tool)
  return {}
}

function verdict(tool: Tool, { whole, faulty }: Checks, input: ToolInput): CallOptions {
  try {
    whole(input)
    return { validate: whole, parsed: input }
  } catch (error) {
    if (!faulty) throw error
    faulty.rest(input)
    return unchecked(tool, faulty.fault)
  }
}

/** Refuses the arguments, or passes them with the check for an edit. What cannot be read is left to the server. */
export function argumentCheck(tool: Tool, input: ToolInput): CallOptions {
  let known = checks.get(tool)
  try {
    known ??= checksFor(tool)
    checks.set(tool, known)
    return verdict(tool, known, input)
  } catch (error) {
    if (!known || isDeadRef(error)) return unchecked(tool, messageOf(error))
    return { invalid: `INVALID_ARGUMENTS: ${messageOf(error)}` }
  }
}
