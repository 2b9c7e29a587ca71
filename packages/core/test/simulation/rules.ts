// A handler as plain data, so that the laws can tell what it demands without asking core.
import type { ToolInput } from '../../src/index.ts'
import type { Schema } from './schema.ts'

/** The model must never read this. It is in injected arguments, results, exceptions and the store's errors. */
export const SECRET = 'SECRET'
/** The answer that approves a `custom` or `interrupt` question. */
export const CODE = 'code 1234'
export const API_KEY = `${SECRET}_key`

interface Threshold {
  readonly tools: readonly string[]
  readonly above: number
}

export type Rule = { readonly name: string; readonly final?: boolean; readonly slow?: boolean } & (
  | ({ readonly kind: 'ask'; readonly style: 'plain' | 'trust' | 'custom' | 'interrupt' } & Threshold)
  | ({ readonly kind: 'refuse'; readonly style: 'deny' | 'guide' | 'throw' } & Threshold)
  | { readonly kind: 'limit'; readonly tools: string[]; readonly max: number; readonly per: 'session' | 'invocation' }
  | { readonly kind: 'once'; readonly tools: string[] }
  | { readonly kind: 'hide secrets'; readonly style: 'redact' | 'deny' | 'throw' }
  // After a `fetch`, `taint` denies every `send` in the session. `tally` counts results in session state.
  | { readonly kind: 'taint' | 'add fee' | 'add key' | 'tally' }
)

/** The code that a process runs. */
export interface Release {
  readonly rules: readonly Rule[]
  readonly schema?: Schema
  readonly removedTool?: string
}

export type RuleOf<Kind> = Rule & { readonly kind: Kind }

export function rulesOf<Kind extends Rule['kind']>(release: Release, kind: Kind): RuleOf<Kind>[] {
  return release.rules.filter((rule): rule is RuleOf<Kind> => rule.kind === kind)
}

export const applies = (rule: Threshold, tool: string, input: ToolInput): boolean =>
  rule.tools.includes(tool) && Number(input.amount) > rule.above
