import type { PolicyJson, Schema } from '@cedar-policy/cedar-wasm/nodejs'
import type { ApprovalTerms } from '@reins/core'
import { checkSize, depthProblem } from './depth.ts'
import { type CedarAuthorizationConfig, refuse } from './options.ts'
import { checkData, located, place, readSource, refuseErrors, type Source } from './sources.ts'
import { readAnnotatedTerms } from './terms.ts'
import { policySetTextToParts, policyToJson, policyToText, validate } from './wasm.ts'

export interface Policy {
  /** Cedar's own id, `policy0` and so on, which is unique. */
  readonly id: string
  /** Its `@id`, or else `id`. */
  readonly name: string
  /** What the engine gets, since the JSON form rounds large numbers. */
  readonly text: string
  readonly json: PolicyJson
  readonly source: Source
  readonly index: number
  readonly confirm: string | undefined
  readonly guide: string | undefined
  /** What its other annotations ask of the approval. */
  readonly terms?: ApprovalTerms
}

export const where = (policy: Policy): string => `${place(policy.source, policy.index)} (${policy.name})`

export const textsById = (policies: readonly Policy[]): Record<string, string> =>
  Object.fromEntries(policies.map(({ id, text }) => [id, text]))

export function loadPolicies(given: CedarAuthorizationConfig['policies'], directory: string): Policy[] {
  const source = readSource('policies', typeof given === 'string' ? given : given.map(toText).join('\n'), directory)
  if (source.label === 'policies' && /^[^\s(;]+$/.test(source.text)) {
    refuse(`"${source.text}" is neither a policy nor a path that ends in .cedar.`)
  }
  checkSize(source)
  const parts = policySetTextToParts(source.text)
  if (parts.type === 'failure') refuseErrors(source, parts.errors)
  const [template] = parts.policy_templates
  if (template) {
    refuse(`${place(source, source.text.indexOf(template))}: templates are not supported. Name an entity in each slot.`)
  }
  if (parts.policies.length === 0) refuse(`${source.label} holds no policy, so every call would be denied.`)

  // Cedar sorts the parts by id as text: policy0, policy1, policy10, policy2.
  const ids = parts.policies.map((_, i) => `policy${i}`)
  const texts = new Map(ids.toSorted().map((id, i) => [id, parts.policies[i] as string]))
  const gap = /(?:\s+|\/\/[^\n]*)*/y
  return ids.map((id) => {
    const text = texts.get(id) as string
    gap.test(source.text)
    const index = gap.lastIndex
    gap.lastIndex += text.length
    return parse(id, text, source, index)
  })
}

function toText(policy: PolicyJson, i: number): string {
  const label = `policies[${i}]`
  checkData(label, policy)
  if (typeof policy !== 'object' || !policy?.effect) refuse(`${label} is not a policy in Cedar's JSON form.`)
  const answer = policyToText(policy)
  return answer.type === 'success' ? answer.text : refuseErrors({ label, text: '' }, answer.errors)
}

function parse(id: string, text: string, source: Source, index: number): Policy {
  const answer = policyToJson(text)
  if (answer.type === 'failure') refuse(answer.errors.map((error) => located(source, error, index)).join('\n'))
  const { json } = answer
  const { id: name, confirm, guide } = json.annotations ?? {}
  const policy = { id, name: name || id, text, json, source, index, confirm, guide }
  const problem = annotationProblem(json) ?? depthProblem(json)
  if (problem) refuse(`${where(policy)}: ${problem}.`)
  // Finding a policy's line takes a pass over the source, so it is left until there is something to refuse.
  return { ...policy, terms: readAnnotatedTerms(json.annotations ?? {}, () => where(policy)) }
}

function annotationProblem({ effect, annotations = {} }: PolicyJson): string | undefined {
  const [key, second] = Object.keys(annotations).filter((name) => /^(confirm|guide)$/i.test(name))
  if (key === undefined) return undefined
  if (effect === 'permit') return `@${key} belongs on a forbid. On a permit it would let the call run`
  if (second) return `use either @${key} or @${second}`
  if (key !== key.toLowerCase()) return `write @${key} as @${key.toLowerCase()}`
  return annotations[key]?.trim() ? undefined : `@${key} needs its text, as in @${key}("...")`
}

export function validatePolicies(policies: readonly Policy[], schema: Schema): void {
  const answer = validate({ schema, policies: { staticPolicies: textsById(policies) } })
  if (answer.type === 'failure') refuseErrors({ label: 'schema', text: '' }, answer.errors)
  const problems = policies.flatMap(({ id, name, source, index }) =>
    answer.validationErrors
      .filter(({ policyId }) => policyId === id)
      .map(({ error }) => `${located(source, error, index)} (${name})`),
  )
  if (problems.length > 0) refuse(problems.join('\n'))
}
