// A provider's request as handlers see it, and with their edits.
import type { RequestEdits, RequestView } from '../lifecycle/model.ts'
import { AFTER_RESULTS, bedrockFamily, fitsBesideResults } from '../shared/bedrock-family.ts'
import { type Model, type Request, readMessages, writeMessages } from './messages.ts'

type Prompt = Request['prompt']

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

export function edited(request: Request, view: RequestView, edits: RequestEdits): Request {
  const { messages, systemPrompt, feedback } = edits
  let { prompt } = request
  if (messages) prompt = amongSystemMessages(prompt, writeMessages<Prompt[number]>(messages))
  if (systemPrompt !== view.systemPrompt) {
    const last = prompt.findLast((message) => message.role === 'system')
    const rest = prompt.filter(({ role }) => role !== 'system')
    prompt = systemPrompt ? [{ ...last, role: 'system', content: systemPrompt }, ...rest] : rest
  }
  if (feedback) prompt = [...prompt, { role: 'user', content: [{ type: 'text', text: feedback }] }]
  return prompt === request.prompt ? request : { ...request, prompt }
}

/** System messages keep their places, unless the number of the others has changed. */
function amongSystemMessages(prompt: Prompt, others: Prompt): Prompt {
  const system = prompt.filter(({ role }) => role === 'system')
  if (system.length + others.length !== prompt.length) return [...system, ...others]
  let next = 0
  return prompt.map((message) => (message.role === 'system' ? message : (others[next++] as Prompt[number])))
}

/** Bedrock's provider joins tool results and the user message after them, which some model families refuse. */
export function fittedToModel(request: Request, { provider, modelId }: Model): Request {
  const followsResults = ({ role }: Prompt[number], at: number) =>
    role === 'user' && request.prompt[at - 1]?.role === 'tool'
  if (provider !== 'amazon-bedrock' || !request.prompt.some(followsResults)) return request
  const family = bedrockFamily(modelId)
  const kindOf = (part: { type: string; mediaType?: string }) =>
    part.type !== 'file' ? part.type : (/^(image|video)/.exec(part.mediaType ?? '')?.[0] ?? 'document')
  const fits = (message: Prompt[number]) =>
    message.role !== 'user' || message.content.every((part) => fitsBesideResults(family, kindOf(part)))
  const prompt = request.prompt.flatMap((message, at, all): Prompt => {
    if (message.role !== 'tool') return [message]
    const end = all.findIndex(({ role }, later) => later > at && role !== 'user')
    if (all.slice(at + 1, end < 0 ? undefined : end).every(fits)) return [message]
    return [message, { role: 'assistant', content: [{ type: 'text', text: AFTER_RESULTS }] }]
  })
  return prompt.length === request.prompt.length ? request : { ...request, prompt }
}
