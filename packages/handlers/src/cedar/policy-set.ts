import type { TypeAndId } from '@cedar-policy/cedar-wasm/nodejs'
import type { ToolSpec } from '@reins/core'
import { type Parsed, parseSchema } from './engine.ts'
import { EntityGraph, loadEntities } from './entities.ts'
import { qualify, uidsIn, uidText } from './json.ts'
import { type CedarAuthorizationConfig, refuse } from './options.ts'
import { loadPolicies, type Policy, validatePolicies, where } from './policies.ts'
import { loadSchema } from './schema.ts'
import { Slice } from './slice.ts'

const isAction = ({ type }: TypeAndId): boolean => type === 'Action' || type.endsWith('::Action')

/** One load of the policies, entities and schema: checked, and indexed by action. */
export class PolicySet {
  readonly #policies: readonly Policy[]
  readonly #actionType: string
  readonly #entities: EntityGraph
  /** The entities, and the schema's actions. */
  readonly #hierarchy: EntityGraph
  readonly #schema: Parsed | undefined
  readonly #byAction = new Map<string, Policy[]>()
  readonly #unscoped: Policy[] = []
  readonly #slices = new Map<string, Slice>()
  /** Serves every action that nothing names, so that invented tool names cost no memory. */
  readonly #otherwise: Slice

  constructor(config: CedarAuthorizationConfig, directory: string) {
    this.#policies = loadPolicies(config.policies, directory)
    this.#actionType = qualify(config.namespace, 'Action')
    const { schema, actions = [] } = config.schema === undefined ? {} : loadSchema(config.schema, directory)
    if (schema !== undefined) validatePolicies(this.#policies, schema)
    // With a schema Cedar takes `{ type, id }` for an entity, so tool input is never sent with one.
    const requestSchema = config.request ? schema : undefined
    const entities = loadEntities(config.entities, directory, requestSchema)
    this.#schema = requestSchema === undefined ? undefined : parseSchema(requestSchema)
    this.#hierarchy = new EntityGraph([...actions, ...entities])
    this.#entities = this.#schema ? new EntityGraph(entities) : this.#hierarchy
    for (const policy of this.#policies) this.#index(policy)
    this.#otherwise = new Slice(this.#unscoped, this.#entities, this.#schema)
    if (!config.request) this.#checkForTools(config.tools)
  }

  sliceFor(action: TypeAndId): Slice {
    return this.#slice(uidText(action))
  }

  /** A sentence for each action in a policy that is neither one of the tools nor a group. */
  strayActions(tools: readonly ToolSpec[]): string[] {
    const actions = tools.map(({ name }) => uidText({ type: this.#actionType, id: name }))
    const known = new Set([...actions, ...this.#hierarchy.groups])
    const loose = (key: string): string => key.replace(/^[^"]*|[^a-z0-9]/gi, '').toLowerCase()
    return this.#policies.flatMap((policy) => {
      const named = uidsIn([policy.json.action, policy.json.conditions]).filter(isAction).map(uidText)
      return named
        .filter((key) => !known.has(key))
        .map((key) => {
          const meant = actions.find((action) => loose(action) === loose(key))
          const advice = meant ? `Write ${meant}` : `The tools are: ${tools.map(({ name }) => name).join(', ')}`
          return `${where(policy)}: ${key} is not a tool or an action group. ${advice}.`
        })
    })
  }

  #index(policy: Policy): void {
    if (policy.json.action.op === 'All') this.#unscoped.push(policy)
    for (const key of uidsIn(policy.json.action).map(uidText)) {
      const policies = this.#byAction.get(key) ?? []
      this.#byAction.set(key, policies)
      policies.push(policy)
    }
  }

  #slice(key: string): Slice {
    const known = this.#slices.get(key)
    if (known) return known
    if (!this.#byAction.has(key) && !this.#hierarchy.has(key)) return this.#otherwise
    const scoped = [...this.#hierarchy.lineage(key)].flatMap((member) =>
      (this.#byAction.get(member) ?? []).filter(({ json }) => member === key || json.action.op === 'in'),
    )
    const policies = [...new Set([...this.#unscoped, ...scoped])].sort((a, b) => a.index - b.index)
    const slice = new Slice(policies, this.#entities, this.#schema)
    this.#slices.set(key, slice)
    return slice
  }

  #checkForTools(tools: readonly ToolSpec[] | undefined): void {
    const stray = tools ? this.strayActions(tools) : []
    if (stray.length > 0) refuse(stray.join('\n'))
    // Rules that disagree about a number are refused now rather than at the first call.
    this.#otherwise.reads()
    for (const key of [...this.#byAction.keys(), ...this.#hierarchy.uids.filter(isAction).map(uidText)]) {
      this.#slice(key).reads()
    }
  }
}
