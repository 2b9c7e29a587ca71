// What the adapter relies on in the SDK beyond its documentation, as far as that can be seen without a run.
import * as sdk from '@openai/agents'
import { Agent, RunContext, Runner, RunResult, RunToolApprovalItem, type Tool } from '@openai/agents'
import { checkInternal } from '../shared/versions.ts'
import { nameOf } from './items.ts'

/** The name under which a context files the answer to an item. For a namespaced tool, its own name finds nothing. */
export function answerKey(item: RunToolApprovalItem): string {
  const { name = '', namespace } = item.rawItem as { name?: string; namespace?: string }
  if (!namespace || namespace === name) return name
  return JSON.stringify(['namespaced', namespace, name])
}

/** The name under which handlers see a tool's calls. `toolNamespace` keeps the namespace under a private symbol. */
export function fullNameOf(tool: Tool): string {
  const key = Object.getOwnPropertySymbols(tool).find(({ description }) => description === 'functionToolNamespace')
  return nameOf({ name: tool.name, namespace: key && Reflect.get(tool, key) })
}

function findsNamespacedAnswer(agent: Agent): boolean {
  const call = { type: 'function_call', callId: 'probe', name: 'probe', namespace: 'reins', arguments: '{}' } as const
  const item = new RunToolApprovalItem(call, agent)
  const context = new RunContext()
  context.approveTool(item)
  return context.isToolApproved({ toolName: answerKey(item), callId: call.callId }) === true
}

let havePassed = false

export function checkInternals(): void {
  if (havePassed) return
  const check = (internal: string, holds: unknown) => checkInternal('openai-agents', internal, holds)
  const agent = new Agent({ name: 'probe' })
  check('Runner.prototype.run', Object.getOwnPropertyDescriptor(Runner.prototype, 'run')?.writable)
  check('Agent.getAllTools', typeof agent.getAllTools === 'function')
  check('Agent.getEnabledHandoffs', typeof agent.getEnabledHandoffs === 'function')
  check('the `on` method that marks a tool from asTool', 'on' in agent.asTool({}))
  check('the getter RunResult.history', 'history' in RunResult.prototype)
  check("the key of a namespaced tool's answer in RunContext.isToolApproved", findsNamespacedAnswer(agent))
  const tools = [agent.asTool({ toolName: 'probe' })]
  const namespaced = sdk.toolNamespace({ name: 'reins', description: 'probe', tools })
  check("the symbol that holds a tool's namespace", namespaced.map(fullNameOf).includes('reins.probe'))
  havePassed = true
}
