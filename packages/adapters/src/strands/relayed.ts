// A Graph or a Swarm gives a node what other agents said, in a message that looks like the user's.
import type { Agent, ContentBlock, InvokeArgs, Message } from '@strands-agents/sdk'
import { STRUCTURED_OUTPUT_TOOL } from './internals.ts'
import { relayedBlocks } from './messages.ts'

/** In a Graph, this comes before each earlier node's answer. */
export const isNodeHeading = (block: ContentBlock | undefined): boolean =>
  block?.type === 'textBlock' && /^\[node: .+\]$/.test(block.text)

/** A Swarm asks each node whom to hand off to. It gives a handoff as a text block, and any context as a second. */
function isHandoff([first, second]: readonly ContentBlock[], agent: Agent, args: InvokeArgs): boolean {
  const answer = agent.toolRegistry.get(STRUCTURED_OUTPUT_TOOL)?.toolSpec.inputSchema?.properties ?? {}
  const isInSwarm = ['agentId', 'message', 'context'].every((key) => key in answer)
  const isContext = second?.type === 'textBlock' && second.text.startsWith('Context:\n')
  return isInSwarm && typeof args !== 'string' && first?.type === 'textBlock' && (!second || isContext)
}

/** A Swarm's own task counts as relayed too if it is given as one text block, and not as a string. */
export function markRelayed({ content }: Message, agent: Agent, args: InvokeArgs): void {
  const start = isHandoff(content, agent, args) ? 0 : content.findIndex(isNodeHeading)
  if (start >= 0) for (const block of content.slice(start)) relayedBlocks.add(block)
}
