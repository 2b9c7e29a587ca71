// A Graph or a Swarm gives a node what other agents said, in a message that looks like the user's.
import type { AgentResult, ContentBlock, InvocationState, Message } from '@strands-agents/sdk'
import { isObject } from '../shared/json.ts'

const relayedBlocks = new WeakSet<ContentBlock>()

/** All the nodes of a task share one `invocationState`. */
const lastHandoffs = new WeakMap<InvocationState, unknown>()

/** In a Graph, this comes before each earlier node's answer. */
export const isNodeHeading = (block: ContentBlock | undefined): boolean =>
  block?.type === 'textBlock' && /^\[node: .+\]$/.test(block.text)

export function noteHandoff(state: InvocationState, { structuredOutput }: AgentResult): void {
  if (isObject(structuredOutput) && structuredOutput.agentId) lastHandoffs.set(state, structuredOutput.message)
}

export function markRelayed({ content }: Message, state: InvocationState): void {
  const [first] = content
  const isHandoff = first?.type === 'textBlock' && first.text === lastHandoffs.get(state)
  const start = isHandoff ? 0 : content.findIndex(isNodeHeading)
  if (start >= 0) for (const block of content.slice(start)) relayedBlocks.add(block)
}

export const isRelayed = (block: ContentBlock): boolean => relayedBlocks.has(block)
