import { randomUUID } from 'node:crypto'
import type {
  AuthorizationAnswer,
  CheckParseAnswer,
  Schema,
  StatefulAuthorizationCall,
} from '@cedar-policy/cedar-wasm/nodejs'
import { type Policy, textsById } from './policies.ts'
import { refuseErrors } from './sources.ts'
import { preparsePolicySet, preparseSchema, statefulIsAuthorized } from './wasm.ts'

/** Something that the engine holds in parsed form for as long as this object lives. */
export interface Parsed {
  readonly id: string
}

// The engine's cache is global and cannot forget an id, so one that is no longer needed is overwritten with nothing.
const abandoned = new FinalizationRegistry<() => void>((empty) => empty())

function parse<T>(store: (id: string, value: T) => CheckParseAnswer, value: T, nothing: T, label: string): Parsed {
  const parsed = { id: randomUUID() }
  const answer = store(parsed.id, value)
  if (answer.type === 'failure') refuseErrors({ label, text: '' }, answer.errors)
  abandoned.register(parsed, store.bind(undefined, parsed.id, nothing))
  return parsed
}

export const parsePolicies = (policies: readonly Policy[]): Parsed =>
  parse(preparsePolicySet, { staticPolicies: textsById(policies) }, {}, 'policies')

export const parseSchema = (schema: Schema): Parsed => parse(preparseSchema, schema, '', 'schema')

const MAX_REMEMBERED = 1000
const MAX_REMEMBERED_LENGTH = 2000

/**
 * By the JSON of the call, which is all that the engine is given. It names the policies and the schema by ids that are
 * never used again, so a reload finds no old answer.
 */
const remembered = new Map<string, AuthorizationAnswer>()

/** The engine takes far longer than the rest of a call, and an agent makes the same few requests again and again. */
export function authorize(call: StatefulAuthorizationCall): AuthorizationAnswer {
  const key = JSON.stringify(call)
  const known = remembered.get(key)
  if (known) return known
  const answer = askEngine(call)
  if (answer.type === 'success' && key.length <= MAX_REMEMBERED_LENGTH) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear()
    remembered.set(key, answer)
  }
  return answer
}

/** A throw from the engine is a failure like any other, so that `onError: 'proceed'` cannot let the call run. */
function askEngine(call: StatefulAuthorizationCall): AuthorizationAnswer {
  try {
    return statefulIsAuthorized(call)
  } catch {
    const error = { message: 'the engine stopped', help: null, code: null, url: null, severity: null }
    return { type: 'failure', errors: [error], warnings: [] }
  }
}
