// The SDK cannot load a paused state without its tools. One that is gone gets a tombstone, so that its call can end.
import * as sdk from '@openai/agents'
import { type FunctionTool, type RunContext, RunState, type Tool, tool } from '@openai/agents'
import { neverRuns } from '../shared/calls.ts'
import { fullNameOf } from './internals.ts'
import { nameOf } from './items.ts'
import { type AnyAgent, type OpenCall, type Progress, type Scope, within } from './scope.ts'

export type State = RunState<unknown, AnyAgent>

const tombstones = new WeakSet<object>()

export const isTombstone = ({ invoke }: FunctionTool): boolean => tombstones.has(invoke)

/** One for each waiting call whose tool is not among `tools`. */
export function tombstonesFor(open: readonly OpenCall[], tools: readonly Tool[]): Tool[] {
  const gone = open.map(({ call }) => call).filter((call) => !tools.some((each) => fullNameOf(each) === nameOf(call)))
  const unique = new Map(gone.map((call) => [nameOf(call), call]))
  return [...unique.values()].flatMap(({ name, namespace }) => {
    const parameters = { type: 'object', properties: {}, required: [], additionalProperties: true } as never
    // `tool()` would rewrite a hyphen.
    const made = { ...tool({ name: 'gone', description: '', parameters, strict: false, execute: neverRuns }), name }
    tombstones.add(made.invoke)
    return namespace && namespace !== name
      ? sdk.toolNamespace({ name: namespace, description: namespace, tools: [made] })
      : [made]
  })
}

/** `agent` must have been hooked. Under a `scope`, the state gets the gated tools. */
export function restoreState(agent: AnyAgent, text: string, context?: RunContext, scope?: Scope): Promise<State> {
  return within({ scope, restoring: openCallsIn(text) }, () =>
    context
      ? RunState.fromStringWithContext(agent, text, context, { contextStrategy: 'replace' })
      : RunState.fromString(agent, text),
  )
}

/** Text that cannot be read is for the SDK to refuse. */
function openCallsIn(text: string): readonly OpenCall[] {
  try {
    const progress: Progress | undefined = JSON.parse(text).modelResponses[0].providerData.reins
    return progress?.open ?? []
  } catch {
    return []
  }
}
