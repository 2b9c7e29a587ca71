// Gets at a tool's own parser, which the SDK hides, without running the tool.
import { isDeepStrictEqual } from 'node:util'
import { Agent, type FunctionTool, type Model, tool as makeTool, RunContext, Runner, Usage } from '@openai/agents'
import { ReinsError, type ToolInput } from '@reins/core'
import { ungated } from './scope.ts'

const PARSED_HOOK = 'openai.agents.functionToolParsedInputCallback'

/** Arguments that the parser refuses come back as they were, and the tool will refuse them too. */
export async function parse(tool: FunctionTool, text: string): Promise<ToolInput> {
  // Only strict tools can have a Zod or Standard Schema.
  if (!tool.strict) return JSON.parse(text)
  const parsed = await parseForApproval(tool, text).catch(async (error: unknown) => {
    // Only the SDK's own `invoke` is refused in these words, so the hook is never tried on anyone else's.
    const isNotPlain = /requires copyable plain normalized input/.test(String(error))
    return isNotPlain ? parseUpToHook(tool, text, await findHook()) : undefined
  })
  if (parsed) return parsed as ToolInput
  throw new ReinsError('not_json', `The schema of "${tool.name}" must give plain JSON, so that a gate can judge it.`)
}

/**
 * The SDK shows parsed arguments in one public place: `needsApproval`. So a run of one canned call goes as far as that,
 * and pauses there for good. It throws if they hold anything but plain data, such as a Date.
 */
async function parseForApproval({ description, parameters, invoke }: FunctionTool, text: string): Promise<unknown> {
  let parsed: unknown
  const probe: FunctionTool = {
    ...{ type: 'function', name: 'probe', strict: true, description, parameters, invoke },
    isEnabled: async () => true,
    needsApproval: async (_, input) => {
      parsed = input
      return true
    },
  }
  const call = { type: 'function_call', callId: 'probe', name: 'probe', arguments: text } as const
  const model = { getResponse: async () => ({ usage: new Usage(), output: [call] }) } as unknown as Model
  const agent = new Agent({ name: 'probe', model, tools: [probe] })
  await ungated(() => new Runner({ tracingDisabled: true }).run(agent, []))
  return parsed
}

/** `invoke` calls a private hook between parsing and running. Throwing an abort there skips `errorFunction` too. */
async function parseUpToHook(tool: Pick<FunctionTool, 'invoke'>, text: string, hook: symbol): Promise<unknown> {
  let parsed: unknown
  const stop = new AbortController()
  const details = {
    signal: stop.signal,
    [hook](input: unknown): never {
      parsed = input
      stop.abort()
      throw stop.signal.reason
    },
  }
  await tool.invoke(new RunContext(), text, details).catch(() => undefined)
  return parsed
}

const COMPARE = Symbol('reins.openai-agents.compare')

/** As a prototype, it gives an object's `COMPARE` to whichever copy of the SDK looks for its hook there. */
const WITH_ANY_HOOK = new Proxy(
  {},
  {
    get: (target, key, receiver) =>
      typeof key === 'symbol' && key.description === PARSED_HOOK
        ? receiver[COMPARE]
        : Reflect.get(target, key, receiver),
  },
)

/**
 * A tool from another copy of the SDK shows its parser to nobody here, so its arguments were judged unparsed. It looks
 * for its own copy's hook on `details`, and is stopped there if its parser has changed them.
 */
export function stopIfChanged(details: object, name: string, judged: ToolInput): void {
  const compare = (parsed: unknown) => {
    if (isDeepStrictEqual(withoutNulls(parsed), withoutNulls(judged))) return
    const problem = 'did not run: it comes from another copy of @openai/agents, and its schema changed what was judged.'
    throw new ReinsError('invalid_input', `"${name}" ${problem}`)
  }
  Object.setPrototypeOf(details, WITH_ANY_HOOK)
  Object.defineProperty(details, COMPARE, { value: compare, configurable: true })
}

/** A strict schema has the model send `null` for what it leaves out, and the parser drops that. */
const withoutNulls = (value: unknown): unknown => JSON.parse(JSON.stringify(value, (_, item) => item ?? undefined))

let knownHook: symbol | undefined

/** Finds the hook on a tool of our own, and proves there that it stops a run, before a real tool depends on that. */
async function findHook(): Promise<symbol> {
  if (knownHook) return knownHook
  let runs = 0
  const canary = makeTool({
    name: 'canary',
    description: '',
    parameters: { type: 'object', properties: {}, required: [], additionalProperties: false },
    execute: () => String(++runs),
  })
  const read: PropertyKey[] = []
  await canary.invoke(new RunContext(), '{}', new Proxy({}, { get: (_, key) => void read.push(key) }))
  const hook = read.find((key): key is symbol => typeof key === 'symbol' && key.description === PARSED_HOOK)
  if (!hook || !(await parseUpToHook(canary, '{}', hook)) || runs !== 1) {
    const problem = `This version of @openai/agents lacks ${PARSED_HOOK}, which a gate needs to judge a Date.`
    throw new ReinsError('unsupported', `${problem} Have the schema give text, and make the Date in the tool.`)
  }
  knownHook = hook
  return hook
}
