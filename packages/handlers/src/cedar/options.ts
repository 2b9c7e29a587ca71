import type { Context, EntityJson, EntityUid, PolicyJson, Schema, TypeAndId } from '@cedar-policy/cedar-wasm/nodejs'
import {
  type Awaitable,
  type BeforeToolCallEvent,
  type OnError,
  type Principal,
  ReinsError,
  type ToolInput,
  type ToolSpec,
} from '@reins/core'
import { checkOptions, FUNCTION, isRecord, oneOf, type Rule, required, TEXT } from '../options.ts'
import { isUid } from './json.ts'

export interface CedarRequest {
  readonly principal: EntityUid
  readonly action: EntityUid
  readonly resource: EntityUid
  readonly context?: Context
}

export interface CedarAuthorizationConfig {
  /**
   * Cedar text, the path of a `.cedar` file, or policies in Cedar's JSON form. A policy may have 100 levels, 50 nested
   * brackets, 100 `if`s and 1,000 operators, since a much larger one crashes the engine. Annotations such as `@id`,
   * `@description`, `@doc` and `@note...` raise no warning.
   */
  readonly policies: string | readonly PolicyJson[]
  /** Entities in Cedar's JSON form: the array, its text, or the path of a file. */
  readonly entities?: string | readonly EntityJson[]
  /**
   * Cedar text, JSON as data or text, or the path of a `.cedarschema` or `.json` file. Policies must fit it. Without
   * `request` it only checks them at load and supplies action groups, so write references and decimals in `entities`
   * with `__entity` and `__extn`.
   */
  readonly schema?: Schema
  /** A policy that names an action which is neither one of these nor a group is refused. */
  readonly tools?: readonly ToolSpec[]
  /** Qualifies `Action`, `Resource` and the default `User`. */
  readonly namespace?: string
  /**
   * The default is the run's principal, or else `User::"anonymous"`. A run's principal that is an object needs an `id`.
   * Its `type` gets no namespace, and its other fields reach Cedar only through `contextEnricher`.
   */
  readonly principal?: TypeAndId
  /**
   * Finds the principal of each call. `undefined` denies it. Since it reads `invocationState`, a background call is
   * judged only when proposed: it escapes a later reload, and adds to `call_count` even if it is rejected.
   */
  readonly principalResolver?: (invocationState: Record<string, unknown>) => Awaitable<TypeAndId | undefined>
  /** Adds to `context.session`. What it returns is trusted, so `__entity` and `__extn` work there. */
  readonly contextEnricher?: (call: {
    toolName: string
    toolInput: ToolInput
    invocationState: Record<string, unknown>
    principal: Principal | undefined
  }) => Awaitable<Record<string, unknown>>
  /**
   * Builds the whole request, which Cedar gets as it is, with the schema. `undefined` denies the call. So does a
   * request that does not fit the schema. It excludes `principal`, `principalResolver`, `contextEnricher` and
   * `namespace`.
   */
  readonly request?: (event: BeforeToolCallEvent) => Awaitable<CedarRequest | undefined>
  /** Approvals and call counts are stored under it. The default is Strands' own, `cedar-authorization`. */
  readonly name?: string
  /** What a throw from one of the functions above means. An error in a policy always denies. */
  readonly onError?: OnError
}

type Option = keyof CedarAuthorizationConfig

const [isText] = TEXT
const isTextOrList = (value: unknown): boolean => isText(value) || Array.isArray(value)

const RULES: Readonly<Record<Option, Rule>> = {
  policies: required([isTextOrList, 'Cedar text, the path of a .cedar file or an array']),
  entities: [isTextOrList, 'an array, JSON text or a path'],
  schema: [(value) => isText(value) || isRecord(value), "text, an object in Cedar's JSON form or a path"],
  tools: [(value) => Array.isArray(value) && value.every((tool) => isText(tool?.name)), 'an array of { name }'],
  namespace: [
    (value) => typeof value === 'string' && /^[a-z_]\w*(::[a-z_]\w*)*$/i.test(value),
    'a name such as "Shop"',
  ],
  principal: [(value) => isUid(value) && value.type !== '' && value.id !== '', '{ type, id }, both as text'],
  principalResolver: FUNCTION,
  contextEnricher: FUNCTION,
  request: FUNCTION,
  name: TEXT,
  onError: oneOf('throw', 'deny', 'proceed'),
}

const RIVALS: readonly (readonly [Option, Option])[] = [
  ['principal', 'principalResolver'],
  ['request', 'principal'],
  ['request', 'principalResolver'],
  ['request', 'contextEnricher'],
  ['request', 'namespace'],
]

/** Unlike the other handlers' refusals, these carry a cause and end in Cedar's own words. */
export function refuse(problem: string, cause?: unknown): never {
  throw new ReinsError('invalid_config', `CedarAuthorization: ${problem}`, cause === undefined ? {} : { cause })
}

export function checkConfig(config: CedarAuthorizationConfig): void {
  checkOptions('CedarAuthorization', config, RULES)
  for (const [one, other] of RIVALS) {
    if (config[one] && config[other]) refuse(`give either ${one} or ${other}, since one would be ignored.`)
  }
}
