// A provider's request as handlers see it, and with their edits.
import type { RequestEdits, RequestView } from '../lifecycle/model.ts'
import { type Request, readMessages, writeMessages } from './messages.ts'

export function viewOf({ prompt, tools = [], abortSignal }: Request): RequestView {
  const system = prompt.filter((message) => message.role === 'system')
  return {
    messages: () => readMessages(prompt),
    systemPrompt: system.length > 0 ? system.map(({ content }) => content).join('\n') : undefined,
    tools: () =>
      tools.map((tool) =>
        tool.type === 'function'
          ? { name: tool.name, description: tool.description, inputSchema: tool.inputSchema }
          : { name: tool.name },
      ),
    signal: abortSignal,
  }
}

export function edited(
  request: Request,
  view: RequestView,
  { messages, systemPrompt, feedback }: RequestEdits,
): Request {
  let { prompt } = request
  if (messages || systemPrompt !== view.systemPrompt) {
    let system = prompt.filter((message) => message.role === 'system')
    if (systemPrompt !== view.systemPrompt)
      system = systemPrompt ? [{ ...system.at(-1), role: 'system', content: systemPrompt }] : []
    const rest = messages ? writeMessages<(typeof prompt)[0]>(messages) : prompt.filter(({ role }) => role !== 'system')
    prompt = [...system, ...rest]
  }
  if (feedback) prompt = [...prompt, { role: 'user', content: [{ type: 'text', text: feedback }] }]
  return prompt === request.prompt ? request : { ...request, prompt }
}
