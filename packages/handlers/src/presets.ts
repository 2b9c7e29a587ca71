import { resolve } from 'node:path'
import { type Handler, ReinsError, type ToolSpec } from '@reins/core'
import { HumanInTheLoop } from './human/human-in-the-loop.ts'
import type { HumanInTheLoopConfig } from './human/options.ts'
import { TERMS, type TermsOptions } from './human/terms.ts'
import { riskClassifier } from './judged/risk.ts'
import { checkOptions, isRecord, type Rule, refuse, TEXT } from './options.ts'

/** A preset, a path that ends in `.cedar`, a rule in plain language, a handler, or a list of these. */
export type Interventions =
  'off' | 'ask' | 'smart' | (string & {}) | Handler<never> | Handler | readonly Interventions[]

/** All but `tools` and `cwd` go to the `HumanInTheLoop` behind `'ask'`, `'smart'` or a rule. */
export interface InterventionOptions
  extends TermsOptions,
    Pick<HumanInTheLoopConfig, 'ask' | 'allowedTools' | 'enableTrust'> {
  /** Lets Cedar catch a misspelt tool name at once. */
  readonly tools?: readonly ToolSpec[]
  /** Where a relative `.cedar` path starts. The default is the working directory. */
  readonly cwd?: string
}

const OWNER = 'resolveInterventions'
const CHECKED_LATER: Rule = [() => true, '']
const GRAMMAR = `'off', 'ask', 'smart', a path that ends in .cedar, a rule as a sentence, a handler, or a list of these`

const MEANT: readonly (readonly [RegExp, string])[] = [
  [/^(off|false|no|none|never|0|disabled?|null|undefined)?$/, 'off'],
  [/^(ask|true|yes|on|always|all|1|enabled?)$/, 'ask'],
  [/^(smart|auto)$/, 'smart'],
]

/** Any other string becomes a prompt for a model, so a slip must not pass for one. */
function checkRule(value: unknown): string {
  const shown = JSON.stringify(value) ?? String(value)
  const text = String(value).trim()
  const meant = MEANT.find(([pattern]) => pattern.test(text.toLowerCase().replace(/^['"]|['"]$/g, '')))?.[1]
  if (meant) refuse(OWNER, `${shown} is not a preset. You probably meant '${meant}'`)
  if (typeof value !== 'string' || /^[!-~]+$/.test(text)) refuse(OWNER, `${shown} is none of ${GRAMMAR}`)
  if (/^\s*(@\w+\(.*\)\s*)*(permit|forbid)\s*\(\s*principal/m.test(text)) {
    refuse(OWNER, 'this looks like Cedar text. Save it in a .cedar file, or pass new CedarAuthorization({ policies })')
  }
  if (/\.ced\w*\b/i.test(text) || text.split(/[\s,;+|"'[\]]+/).every((word) => /^(off|ask|smart)?$/i.test(word))) {
    refuse(OWNER, `${shown} looks like a list or a path, not a rule. Give an array, as in ['policy.cedar', 'ask']`)
  }
  return text
}

async function loadCedar(path: string, { cwd = '.', tools }: InterventionOptions): Promise<Handler> {
  const { CedarAuthorization } = await import('./cedar/index.ts').catch((cause: unknown) => {
    throw new ReinsError('unsupported', `${path} needs Cedar. Run: npm install @cedar-policy/cedar-wasm`, { cause })
  })
  return new CedarAuthorization({ policies: resolve(cwd, path), tools })
}

async function resolveOne(value: unknown, options: InterventionOptions): Promise<Handler | undefined> {
  // createGate says what is wrong with a promise, a class or an object that is no handler.
  if (isRecord(value) || typeof value === 'function') return value as Handler
  if (value === 'off') return undefined
  if (typeof value === 'string' && /\.cedar\s*$/i.test(value)) return loadCedar(value.trim(), options)
  const { tools: _tools, cwd: _cwd, ...config } = options
  const classifier = value !== 'ask' && riskClassifier(value === 'smart' ? {} : { rule: checkRule(value) })
  return new HumanInTheLoop({ ...config, classifier })
}

/**
 * Turns the short ways of naming a policy into handlers for `createGate`, in the order given. So that a typo is not
 * taken for a rule, it refuses any other single word, Cedar text, a list in one string and two presets of one kind.
 */
export async function resolveInterventions(
  value: Interventions,
  options: InterventionOptions = {},
): Promise<Handler[]> {
  checkOptions(OWNER, options, {
    ask: CHECKED_LATER,
    allowedTools: CHECKED_LATER,
    enableTrust: CHECKED_LATER,
    ...TERMS,
    tools: [Array.isArray, 'an array of tools'],
    cwd: TEXT,
  })
  const resolved: (readonly [source: unknown, handler: Handler])[] = []
  for (const source of ([value] as unknown[]).flat(Number.POSITIVE_INFINITY)) {
    const handler = await resolveOne(source, options)
    if (!handler) continue
    const [twin] = resolved.find(([, { name }]) => name !== undefined && name === handler.name) ?? []
    if (twin !== undefined) {
      const [first, second] = [twin, source].map((each) =>
        typeof each === 'string' ? JSON.stringify(each) : 'a handler',
      )
      const advice = 'Keep one, join rules into one string or policies into one file, or give a handler its own name'
      refuse(OWNER, `${first} and ${second} are two handlers of one kind, both named "${handler.name}". ${advice}`)
    }
    resolved.push([source, handler])
  }
  const asks = resolved.some(([source, handler]) => typeof source === 'string' && handler instanceof HumanInTheLoop)
  const term = Object.keys(TERMS).find((key) => options[key as keyof TermsOptions] !== undefined)
  if (term && resolved.length > 0 && !asks) {
    const advice = 'Give a handler its own terms, and a Cedar policy annotations such as @approverRoles'
    refuse(OWNER, `${term} would be ignored, since it serves only 'ask', 'smart' and a rule. ${advice}`)
  }
  return resolved.map(([, handler]) => handler)
}
