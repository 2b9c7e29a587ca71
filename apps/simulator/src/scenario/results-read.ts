// Results are taken from the model's requests, so a trace can hold nothing that was redacted or withheld on the way.
import type { Message, ResultBlock } from '@reins/core'
import { blocksIn } from '../model/script.ts'
import type { ResultRead } from './trace.ts'

/** A result's content as a model would read it. Media is left out. */
export function resultText(content: readonly ResultBlock[]): string {
  const textOf = (block: ResultBlock) =>
    block.type === 'text' ? block.text : block.type === 'json' ? JSON.stringify(block.json) : '(other content)'
  return content.map(textOf).join('\n')
}

/** Follows one conversation. Every request repeats the history, and the end of a background call rewrites it. */
export class ResultsRead {
  /** How many results with the same id and text any one request has held. Models reuse ids. */
  readonly #seen = new Map<string, number>()

  /** The results in these messages that no earlier request held. */
  newIn(messages: readonly Message[]): ResultRead[] {
    const tools = new Map<string, string>()
    const counts = new Map<string, number>()
    const fresh: ResultRead[] = []
    for (const block of blocksIn(messages)) {
      if (block.type === 'toolUse') tools.set(block.toolUseId, block.name)
      if (block.type !== 'toolResult') continue
      const text = resultText(block.content)
      const key = `${block.toolUseId}\n${text}`
      const count = (counts.get(key) ?? 0) + 1
      counts.set(key, count)
      if (count <= (this.#seen.get(key) ?? 0)) continue
      this.#seen.set(key, count)
      fresh.push({ tool: tools.get(block.toolUseId) ?? '', text, ...(block.status === 'error' && { isError: true }) })
    }
    return fresh
  }
}
