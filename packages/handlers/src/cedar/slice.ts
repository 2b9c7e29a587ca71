import type { AuthorizationError, StatefulAuthorizationCall } from '@cedar-policy/cedar-wasm/nodejs'
import { type Confirm, confirm, type Deny, deny, type Guide, guide, type Proceed, proceed } from '@reins/core'
import { authorize, type Parsed, parsePolicies } from './engine.ts'
import type { EntityGraph } from './entities.ts'
import { uidsIn, uidText } from './json.ts'
import type { CedarRequest } from './options.ts'
import type { Policy } from './policies.ts'
import { HOW_TO_COMPARE, type Read, readsOf } from './reads.ts'
import { explain } from './sources.ts'
import { jointTerms } from './terms.ts'

export type Verdict = Proceed | Deny | Guide | Confirm

const DENIED = 'Access denied by Cedar policy'

export const failed = (why: string): Deny => deny(`Cedar evaluation failed: ${why}`)

const names = (policies: readonly Policy[]): string => policies.map(({ name }) => name).join(', ')

const distinct = (texts: readonly (string | undefined)[]): string => [...new Set(texts)].filter(Boolean).join('\n')

/** The policies that can match one action, and the verdict that they give. */
export class Slice {
  readonly #policies: readonly Policy[]
  readonly #entities: EntityGraph
  readonly #schema: Parsed | undefined
  /** A condition can look into an entity that it names. A scope only compares with one. */
  readonly #mentioned: readonly string[]
  #reads: Read | undefined
  #all: Parsed | undefined
  #permits: Parsed | undefined

  constructor(policies: readonly Policy[], entities: EntityGraph, schema: Parsed | undefined) {
    this.#policies = policies
    this.#entities = entities
    this.#schema = schema
    this.#mentioned = [...new Set(policies.flatMap(({ json }) => uidsIn(json.conditions).map(uidText)))]
  }

  reads(): Read {
    this.#reads ??= readsOf(this.#policies)
    return this.#reads
  }

  decide(request: CedarRequest): Verdict {
    this.#all ??= parsePolicies(this.#policies)
    const call: StatefulAuthorizationCall = {
      principal: request.principal,
      action: request.action,
      resource: request.resource,
      context: request.context ?? {},
      entities: this.#entities.reachable(request, this.#mentioned),
      preparsedPolicySetId: this.#all.id,
      preparsedSchemaName: this.#schema?.id,
    }
    const answer = authorize(call)
    if (answer.type === 'failure') return failed(answer.errors.map(explain).join('. '))
    const { decision, diagnostics } = answer.response
    // Cedar skips a policy that fails, which would switch a forbid off.
    if (diagnostics.errors.length > 0) return failed(this.#describe(diagnostics.errors))
    const ids = new Set(diagnostics.reason)
    const matched = this.#policies.filter(({ id }) => ids.has(id))
    if (decision === 'allow') return proceed({ reason: `permitted by ${names(matched)}` })

    const plain = matched.filter((policy) => !policy.confirm && !policy.guide)
    if (plain.length > 0) return deny(`${DENIED}: ${names(plain)}`)
    if (matched.length === 0 || !this.#isPermitted(call)) return deny(`${DENIED}: nothing permits this call`)
    const feedback = distinct(matched.map((policy) => policy.guide))
    if (feedback) return guide(feedback)
    return confirm(distinct(matched.map((policy) => policy.confirm)), jointTerms(matched.map(({ terms }) => terms)))
  }

  /** Once a forbid matches, Cedar does not say whether a permit did. */
  #isPermitted(call: StatefulAuthorizationCall): boolean {
    this.#permits ??= parsePolicies(this.#policies.filter(({ json }) => json.effect === 'permit'))
    const answer = authorize({ ...call, preparsedPolicySetId: this.#permits.id })
    return answer.type === 'success' && answer.response.decision === 'allow'
  }

  #describe(errors: readonly AuthorizationError[]): string {
    const byId = new Map(errors.map(({ policyId, error }) => [policyId, error]))
    const lines = this.#policies.flatMap(({ id, name, text }) => {
      const error = byId.get(id)
      if (!error) return []
      const { start = 0, end = 0 } = error.sourceLocations?.[0] ?? {}
      const code = Buffer.from(text).toString('utf8', start, end).replace(/\s+/g, ' ')
      return `policy ${name}${code && `, at \`${code}\``}: ${error.message}`
    })
    // A request that the application builds has no reads, and nothing in it is converted.
    const fraction = this.#reads && errors.some(({ error }) => /^type error: .*got decimal/.test(error.message))
    return [...lines, ...(fraction ? [HOW_TO_COMPARE] : [])].join('. ')
  }
}
