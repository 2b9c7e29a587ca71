// What this adapter relies on that Strands does not promise, tried on a spare agent that never calls its model.
import * as Strands from '@strands-agents/sdk'
import { isObject } from '../shared/json.ts'
import { checkInternal } from '../shared/versions.ts'
import { NATIVE_ID } from './answers.ts'
import { readInterrupts, writeInterrupts } from './pause.ts'

export const BACKGROUND_TOOL = 'strands_manage_background_task'

/** Strands adds this tool only once an invocation is under way, so its name is checked there. */
export const STRUCTURED_OUTPUT_TOOL = 'strands_structured_output'

interface ReadsArguments {
  _extractInterruptResponses(args: Strands.InvokeArgs): unknown
}

export const ARGUMENT_READER = 'Agent._extractInterruptResponses'

/** No hook or public middleware shows an invocation's arguments. This method gets them before Strands acts on any. */
export function watchArguments(agent: Strands.Agent, see: (args: Strands.InvokeArgs) => void): void {
  const reader = agent as unknown as ReadsArguments
  const original = reader._extractInterruptResponses
  checkInternal('strands', ARGUMENT_READER, typeof original === 'function')
  reader._extractInterruptResponses = (args) => {
    see(args)
    return original.call(agent, args)
  }
}

export function thrownBy(action: () => unknown): unknown {
  try {
    return action()
  } catch (error) {
    return error
  }
}

let haveHeld = false

export async function checkInternals(model: Strands.Model): Promise<void> {
  if (haveHeld) return
  const agent = new Strands.Agent({ model, printer: false, backgroundTasks: true })
  await agent.initialize()
  checkInternal('strands', `the tool name "${BACKGROUND_TOOL}"`, agent.toolRegistry.get(BACKGROUND_TOOL))

  const asTool = agent.asTool({ name: 'probe', preserveContext: true })
  checkInternal('strands', 'the "agent" field of an agent\'s tool', Reflect.get(asTool, 'agent') === agent)

  const callback = () => null
  const zodTool = new Strands.ZodTool({ name: 'probe', description: 'Never runs.', callback })
  const hasParts = Reflect.get(zodTool, '_callback') === callback && Reflect.get(zodTool, '_inputSchema')
  checkInternal('strands', "ZodTool's _inputSchema and _callback", hasParts)

  checkInterrupts(agent)
  haveHeld = true
}

function checkInterrupts(agent: Strands.Agent): void {
  const toolUse = { name: 'probe', toolUseId: 'probe', input: {} }
  const event = new Strands.BeforeToolCallEvent({ agent, toolUse, tool: undefined, invocationState: {} })
  const thrown = thrownBy(() => event.interrupt({ name: 'probe' }))
  const id = isObject(thrown) && Array.isArray(thrown.interrupts) ? thrown.interrupts[0]?.id : undefined
  checkInternal('strands', "InterruptError's interrupts", typeof id === 'string')
  checkInternal('strands', "the form of an interrupt's id", NATIVE_ID.test(id))

  const shape = 'the shape of "interrupts" in a snapshot'
  const found = readInterrupts(agent)
  checkInternal('strands', shape, found?.activated === false && found.interrupts?.[id]?.name === 'probe')
  const assistantMessageData = { role: 'assistant' as const, content: [{ toolUse }] }
  writeInterrupts(agent, { activated: true, pendingToolExecution: { assistantMessageData, completedToolResults: {} } })
  const written = readInterrupts(agent)
  checkInternal('strands', shape, written.activated && written.pendingToolExecution)
}
