// A tool's output as handlers see it, and back. The host ignores, without a word, a replacement that is not in the
// tool's own shape, and then shows the model the original. So whatever handlers leave is poured into that shape.
import type { ResultBlock, ResultCodec, ResultContent } from '@reins/core'
import { isObject } from '../shared/json.ts'

/** What takes an output's place. `aside` is for the model too, if the shape has no room for it. */
export interface Replacement {
  readonly output: unknown
  readonly aside?: string
}

/** Where the built-in tools keep their main text. */
const MAIN_KEYS = ['stdout', 'content', 'text', 'result']
const OTHER_TEXT_KEYS = /stderr|output|string$|source$|file$|prompt|query|title|snippet/i
/** These hold one of a fixed list of words, which the shape needs. Under an unknown key, any short word may be such. */
const FIXED_KEYS = /(^|_)(type|status|mode|kind|action)$/
const WORD = /^[\w/-]{1,24}$/

const isMcp = (tool: string): boolean => tool.startsWith('mcp__')

const isPicture = (output: Record<string, unknown>): boolean =>
  output.isImage === true || output.pages !== undefined || (isObject(output.file) && 'base64' in output.file)

function readMcpBlock(block: unknown): ResultBlock {
  if (!isObject(block) || block.type === 'image' || block.type === 'audio') return { type: 'opaque', value: block }
  return block.type === 'text' ? { type: 'text', text: String(block.text) } : { type: 'json', json: block }
}

function read(tool: string, output: unknown): ResultBlock[] {
  if (typeof output === 'string') return [{ type: 'text', text: output }]
  if (isMcp(tool) && Array.isArray(output)) return output.map(readMcpBlock)
  return [
    !isMcp(tool) && isObject(output) && isPicture(output)
      ? { type: 'opaque', value: output }
      : { type: 'json', json: output },
  ]
}

const textOf = (block: ResultBlock): string =>
  block.type === 'text' ? block.text : block.type === 'json' ? JSON.stringify(block.json) : ''

/** `shape`, with the text that `edited` has in the same places. Text that it lacks is left out. */
function pour(shape: unknown, edited: unknown, key = ''): unknown {
  if (typeof shape === 'string') {
    if (FIXED_KEYS.test(key)) return shape
    if (typeof edited === 'string') return edited
    return WORD.test(shape) && !MAIN_KEYS.includes(key) && !OTHER_TEXT_KEYS.test(key) ? shape : ''
  }
  if (Array.isArray(shape)) {
    const items = Array.isArray(edited) && shape.length > 0 ? edited : []
    return items.map((item, at) => pour(shape[at] ?? shape[0], item, key))
  }
  if (!isObject(shape)) return shape !== null && typeof edited === typeof shape ? edited : shape
  const from = isObject(edited) ? edited : {}
  return Object.fromEntries(Object.entries(shape).map(([name, value]) => [name, pour(value, from[name], name)]))
}

/** An output of the tool's shape that says only `text`. */
export function saying(tool: string, original: unknown, text: string): Replacement {
  if (isMcp(tool) || !isObject(original))
    return { output: Array.isArray(original) && !isMcp(tool) ? [{ type: 'text', text }] : text }
  if ('stdout' in original) return { output: { stdout: text, stderr: '', interrupted: false } }
  if (isObject(original.file)) {
    const numLines = text.split('\n').length
    const file = { filePath: original.file.filePath ?? '', content: text, numLines, startLine: 1, totalLines: numLines }
    return { output: { type: 'text', file } }
  }
  const emptied = pour(original, undefined) as Record<string, unknown>
  const main = MAIN_KEYS.find((key) => typeof emptied[key] === 'string')
  if (main && !('filePath' in original)) return { output: { ...emptied, [main]: text } }
  return { output: emptied, aside: text }
}

function write(tool: string, original: unknown, { content }: ResultContent): Replacement {
  if (isMcp(tool)) {
    return {
      output: content.map((block) => (block.type === 'opaque' ? block.value : { type: 'text', text: textOf(block) })),
    }
  }
  const own = content.find((block) =>
    block.type === 'json' ? isSameKind(block.json, original) : block.type === 'opaque',
  )
  const others = content
    .filter((block) => block !== own)
    .map(textOf)
    .join('\n')
  if (!own) return saying(tool, original, others)
  return { output: own.type === 'json' ? pour(original, own.json) : original, aside: others || undefined }
}

/** Whether a handler has edited the output, as against putting something else in its place. */
function isSameKind(edited: unknown, original: unknown): boolean {
  if (!isObject(edited) || !isObject(original)) return Array.isArray(edited) && Array.isArray(original)
  const keys = Object.keys(edited)
  return keys.length > 0 && keys.every((key) => Object.hasOwn(original, key))
}

/** The original output goes in as a replacement with no `aside`. */
export const codecFor = (tool: string, original: unknown): ResultCodec<Replacement> => ({
  read: ({ output, aside }) => ({
    status: 'success',
    content: [...read(tool, output), ...(aside ? [{ type: 'text' as const, text: aside }] : [])],
  }),
  write: (content) => write(tool, original, content),
})
