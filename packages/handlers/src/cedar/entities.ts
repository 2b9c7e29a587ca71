import type { EntityJson, Schema, TypeAndId } from '@cedar-policy/cedar-wasm/nodejs'
import { isRecord, uidOf, uidsIn, uidText } from './json.ts'
import { type CedarAuthorizationConfig, refuse } from './options.ts'
import { checkData, parseJson, readSource, refuseErrors } from './sources.ts'
import { checkParseEntities } from './wasm.ts'

export function loadEntities(
  given: CedarAuthorizationConfig['entities'] = [],
  directory: string,
  schema: Schema | undefined,
): EntityJson[] {
  if (typeof given !== 'string') checkData('entities', given)
  const source = readSource('entities', typeof given === 'string' ? given : JSON.stringify(given), directory)
  const entities = parseJson(source)
  if (!Array.isArray(entities)) refuse(`${source.label} must hold an array of { uid, attrs, parents }.`)
  checkData(source.label, entities)
  const bad = entities.findIndex((entity) => !isRecord(entity) || !entity.uid || !entity.attrs || !entity.parents)
  if (bad >= 0) refuse(`${source.label}: entity ${bad + 1} needs uid, attrs and parents. The last two may be empty.`)
  const checked = checkParseEntities({ entities, schema })
  return checked.type === 'success' ? entities : refuseErrors(source, checked.errors)
}

interface Node {
  readonly entity: EntityJson
  readonly parents: readonly string[]
  readonly mentions: readonly string[]
}

/** Entities by the text of their uid. */
export class EntityGraph {
  readonly #nodes = new Map<string, Node>()

  /** An entity that is listed twice, as an action can be in the schema too, has the parents of both. */
  constructor(entities: readonly EntityJson[]) {
    for (const listed of entities) {
      const key = uidText(uidOf(listed.uid))
      const entity = { ...listed, parents: [...(this.#nodes.get(key)?.entity.parents ?? []), ...listed.parents] }
      const parents = entity.parents.map((parent) => uidText(uidOf(parent)))
      this.#nodes.set(key, { entity, parents, mentions: uidsIn(entity).map(uidText) })
    }
  }

  get uids(): TypeAndId[] {
    return [...this.#nodes.values()].map(({ entity }) => uidOf(entity.uid))
  }

  /** Every entity that has a member. */
  get groups(): string[] {
    return [...this.#nodes.values()].flatMap(({ parents }) => parents)
  }

  has(key: string): boolean {
    return this.#nodes.has(key)
  }

  /** The entity and all that it is in. */
  lineage(key: string): Set<string> {
    return this.#closure([key], 'parents')
  }

  /** The engine parses entities anew for each request, so it gets only those that the request can reach. */
  reachable(request: object, mentioned: readonly string[]): EntityJson[] {
    if (this.#nodes.size === 0) return []
    const keys = this.#closure([...uidsIn(request).map(uidText), ...mentioned], 'mentions')
    return [...keys].flatMap((key) => this.#nodes.get(key)?.entity ?? [])
  }

  #closure(roots: readonly string[], edge: 'parents' | 'mentions'): Set<string> {
    const keys = new Set(roots)
    for (const key of keys) for (const next of this.#nodes.get(key)?.[edge] ?? []) keys.add(next)
    return keys
  }
}
