import {
  type BeforeToolCallEvent,
  type ContentBlock,
  deny,
  type Handler,
  type Proceed,
  proceed,
  type ResultBlock,
  type ToolInput,
  type Transform,
  transform,
} from '@reins/core'
import { GUARD, type GuardOptions, identity, readTools, TOOLS, type Tools } from '../guards/guard.ts'
import { checkOptions, refuse, someOf } from '../options.ts'
import { warn } from '../warning.ts'
import { loadRedactor, REDACTOR, type Redactor, type RedactorOptions } from './redactor.ts'

const PLACES = ['input', 'arguments', 'results', 'answers'] as const

export interface RedactOptions extends RedactorOptions, GuardOptions {
  /** The default is all four. `results` covers what a tool throws. */
  readonly at?: readonly (typeof PLACES)[number][]
  /** Whose arguments and results are redacted. The default is every tool. */
  readonly tools?: Tools
}

type Block = ContentBlock | ResultBlock

/** The assignments that would redact these blocks. */
function editsTo(blocks: readonly Block[], clean: Redactor, covers: (tool: string) => boolean): (() => void)[] {
  const edit = <B extends Block>(block: B, field: keyof B): (() => void)[] => {
    const value = clean(block[field])
    return value === block[field] ? [] : [() => Object.assign(block, { [field]: value })]
  }
  return blocks.flatMap((block) => {
    if (block.type === 'text') return edit(block, 'text')
    if (block.type === 'json') return edit(block, 'json')
    if (block.type === 'toolUse' && covers(block.name)) return edit(block, 'input')
    return block.type === 'toolResult' ? editsTo(block.content, clean, covers) : []
  })
}

/**
 * Replaces personal data, secrets and the user's own patterns by placeholders. It reads keys, whole numbers and JSON
 * held in text too, down to 256 levels. If it fails, the content is blocked or withheld.
 */
export function redact(options: RedactOptions = {}): Handler {
  checkOptions('redact', options, { ...REDACTOR, at: someOf(PLACES), tools: TOOLS, ...GUARD })
  const { at = PLACES, kinds, patterns } = options
  if (at.length === 0) refuse('redact', 'at is empty, so nothing would be redacted')
  const tools = readTools('redact', 'tools', options.tools ?? '*')
  const parts = [options.at, options.tools, kinds, patterns && Object.keys(patterns)].filter(
    (part) => part !== undefined,
  )
  const { name, onError } = identity(
    'redact',
    options,
    parts.filter((part) => part.length > 0),
  )
  const loading = loadRedactor('redact', options)
  // The failure is met again by every call that awaits it. The warning says why they are denied.
  loading.catch((error: Error) => warn('REINS_REDACTION_FAILED', error.message))

  const coversArguments = (tool: string): boolean => at.includes('arguments') && tools.restricts(tool)

  async function inBlocks(blocks: readonly Block[]): Promise<Proceed | Transform<unknown>> {
    const edits = editsTo(blocks, await loading, coversArguments)
    if (edits.length === 0) return proceed()
    return transform(() => {
      for (const edit of edits) edit()
    })
  }

  const handler: Handler = { name, onError, final: at.includes('arguments') }
  if (at.includes('input')) handler.beforeInvocation = ({ input }) => inBlocks(input.flatMap(({ content }) => content))
  if (at.includes('answers')) handler.afterModelCall = ({ stopData }) => inBlocks(stopData.message.content)
  if (at.includes('results')) {
    handler.afterToolCall = (event) => {
      tools.reportUnmatched(name, event)
      return tools.restricts(event.toolUse.name) ? inBlocks(event.result.content) : proceed()
    }
  }
  if (at.includes('arguments')) {
    handler.beforeToolCall = async (event) => {
      tools.reportUnmatched(name, event)
      if (!tools.restricts(event.toolUse.name)) return proceed()
      const input = (await loading)(event.toolUse.input) as ToolInput
      if (input === event.toolUse.input) return proceed()
      // When a handler judges again, a Transform counts as Proceed.
      if (event.replay) return deny('The arguments were changed, and now hold data that must be redacted.')
      return transform(({ toolUse }: BeforeToolCallEvent) => {
        toolUse.input = input
      })
    }
  }
  return handler
}
