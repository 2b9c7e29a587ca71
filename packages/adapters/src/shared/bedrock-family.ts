// Converse has one request format, but Bedrock's model families accept different parts of it.

/** `other` includes every id that names no model, such as the ARN of an application inference profile. */
export type BedrockFamily = 'claude' | 'nova' | 'llama' | 'mistral' | 'deepseek' | 'other'

// An id may follow a region (`us.`) or be the end of an ARN.
const FAMILIES: readonly (readonly [RegExp, BedrockFamily])[] = [
  [/(^|[./])anthropic\.claude/, 'claude'],
  [/(^|[./])amazon\.nova/, 'nova'],
  [/(^|[./])meta\.llama/, 'llama'],
  [/(^|[./])mistral\./, 'mistral'],
  [/(^|[./])deepseek\./, 'deepseek'],
  // Reins' own scripted models stand in for Claude, so that a test reads a request as it was written.
  [/^scripted(-model)?$/, 'claude'],
]

export function bedrockFamily(modelId: string): BedrockFamily {
  return FAMILIES.find(([pattern]) => pattern.test(modelId))?.[1] ?? 'other'
}

/** Whether a block of this kind, such as `text` or `document`, may share a message with a tool result. */
export function fitsBesideResults(family: BedrockFamily, kind: string): boolean {
  return family === 'nova' || (family === 'claude' && kind !== 'document' && kind !== 'video')
}

/**
 * The assistant message that parts tool results from what may not stand beside them. Two user messages in a row
 * would not do, since Bedrock joins or refuses them. The simulator's scripted model knows these words.
 */
export const AFTER_RESULTS = '(Tool results received.)'
