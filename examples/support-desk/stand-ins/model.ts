// A stand-in for a model. It matches a few phrases, and knows only what is in its prompt. Export a real one in its place.
import { generateId, simulateReadableStream } from 'ai'
import { MockLanguageModelV4 } from 'ai/test'

type Prompt = Parameters<MockLanguageModelV4['doStream']>[0]['prompt']
type Part = Exclude<Prompt[number]['content'], string>[number]

function report(result: string): string {
  const waitsFor = /waits for (.+) to approve it/.exec(result)?.[1]
  const paid = /Refunded .+? for order \w+\./.exec(result)?.[0]
  if (paid) return `Good news. ${paid}`
  if (waitsFor) return 'That refund is waiting for our finance team. We can keep talking meanwhile.'
  if (result.includes('AWAITING_APPROVAL')) return 'That refund has been approved, and will be paid shortly.'
  return 'I am sorry, that refund was not paid.'
}

/** Text to say, or the arguments of a refund. */
function reply(prompt: Prompt): string | object {
  const parts = prompt.flatMap<Part>(({ content }) => (typeof content === 'string' ? [] : content))
  const call = parts.findLast((part) => part.type === 'tool-call')
  const result = parts.findLast((part) => part.type === 'tool-result')
  const last = parts.at(-1)
  if (last?.type !== 'text') return report(JSON.stringify(result?.output ?? ''))

  const [, amount, order] = /refund\D*(\d[\d,]*(?:\.\d+)?).*order (\w+)/i.exec(last.text) ?? []
  if (amount && order) return { order, amount: Number(amount.replaceAll(',', '')) }
  // Like a real model, it can be talked into trying again.
  if (call && /approve/i.test(last.text)) return call.input as object
  if (result && /news|status/i.test(last.text)) return report(JSON.stringify(result.output))
  if (/open|hours/i.test(last.text)) return 'We are open from 9 to 17, Monday to Friday.'
  return 'I know only a few phrases. Try "Refund 20000 for order A17" or "Any news?".'
}

const usage = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
}

const finish = (unified: 'stop' | 'tool-calls') =>
  ({ type: 'finish', finishReason: { unified, raw: unified }, usage }) as const

function chunksOf(said: string | object) {
  const id = generateId()
  if (typeof said === 'object') {
    const call = { type: 'tool-call', toolCallId: id, toolName: 'refund', input: JSON.stringify(said) } as const
    return [call, finish('tool-calls')]
  }
  const words = said.split(/(?= )/).map((delta) => ({ type: 'text-delta', id, delta }) as const)
  return [{ type: 'text-start', id } as const, ...words, { type: 'text-end', id } as const, finish('stop')]
}

export const model = new MockLanguageModelV4({
  async doStream({ prompt }) {
    const chunks: ReturnType<typeof chunksOf>[number][] = chunksOf(reply(prompt))
    return { stream: simulateReadableStream({ chunks, chunkDelayInMs: 15 }) }
  },
})
