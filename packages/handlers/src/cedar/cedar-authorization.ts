import {
  type Awaitable,
  type BeforeToolCallEvent,
  deny,
  InterventionHandler,
  type OnError,
  ReinsError,
} from '@reins/core'
import { warn } from '../warning.ts'
import { checkJson, isRecord, isUid, Unfit, uidOf } from './json.ts'
import { type CedarAuthorizationConfig, type CedarRequest, checkConfig, refuse } from './options.ts'
import { PolicySet } from './policy-set.ts'
import { failed, type Verdict } from './slice.ts'
import { judgeToolCall, principalOfRun } from './tool-request.ts'

/**
 * Authorises each tool call with Cedar policies. A call runs only if a policy permits it and none forbids it or fails.
 * Cedar gets only the arguments that this tool's policies mention: an array as a set, a `Date` as ISO text, and a whole
 * number as a `Long` unless they use it as a decimal. An object with `__entity`, `__extn` or `__expr` denies. So does a
 * decimal above about 9.2e14, or text with half a surrogate pair.
 *
 * A number with over four places moves to the neighbouring decimal that leaves each comparison with a literal as it
 * was, and denies if there is none. The tool gets the exact number. The engine's answers to up to 1,000 short requests
 * are remembered in the process, but never across a `reload()`.
 */
export class CedarAuthorization extends InterventionHandler {
  readonly name: string
  override readonly onError: OnError
  override readonly final = true
  readonly #config: CedarAuthorizationConfig
  /** A reload must find the same files after a change of directory. */
  readonly #directory = process.cwd()
  #policies: PolicySet
  #toolsChecked = false

  constructor(config: CedarAuthorizationConfig) {
    super()
    checkConfig(config)
    this.name = config.name ?? 'cedar-authorization'
    this.onError = config.onError ?? 'throw'
    this.#config = { ...config }
    this.#policies = this.#load()
  }

  /** Reads the policies, entities and schema again. If it throws, the old ones stay in force. */
  reload(): void {
    this.#policies = this.#load()
    this.#toolsChecked = false
  }

  override beforeToolCall(event: BeforeToolCallEvent): Awaitable<Verdict> {
    const { request, namespace, principal: fixed, principalResolver, contextEnricher } = this.#config
    if (request) return after(request(event), (built) => denyUnfit(() => judgeRequest(this.#policies, built)))
    // A worker only ever judges again, and has just the tools that run in the background.
    if (!this.#toolsChecked && !event.replay) this.#reportStrayActions(event)
    const found = principalResolver
      ? principalResolver(event.invocationState)
      : (fixed ?? principalOfRun(event.principal, namespace))
    return after(found, (principal) => {
      const judge = (enriched?: object): Verdict =>
        denyUnfit(() => judgeToolCall(this.#policies, event, { namespace, principal, enriched }))
      if (!contextEnricher || !principal) return judge()
      const { toolUse } = event
      const call = {
        toolName: toolUse.name,
        toolInput: toolUse.input ?? {},
        // Reading it ties a background call to its conversation, so that is left to an enricher that needs it.
        get invocationState() {
          return event.invocationState
        },
        principal: event.principal,
      }
      return after(contextEnricher(call), (enriched) =>
        isRecord(enriched ?? {}) ? judge(enriched) : failed('contextEnricher must return an object'),
      )
    })
  }

  #load(): PolicySet {
    try {
      return new PolicySet(this.#config, this.#directory)
    } catch (error) {
      if (error instanceof ReinsError) throw error
      return refuse(`Cedar could not load the policies, entities or schema: ${String(error)}`, error)
    }
  }

  /** Only a warning, since the tool may belong to a sub-agent or to another agent on this gate. */
  #reportStrayActions({ tools, agentPath }: BeforeToolCallEvent): void {
    if (!tools || agentPath.length > 0) return
    this.#toolsChecked = true
    if (this.#config.tools) return
    for (const stray of this.#policies.strayActions(tools)) warn('REINS_UNMATCHED_TOOL', `${this.name}: ${stray}`)
  }
}

function judgeRequest(policies: PolicySet, request: CedarRequest | undefined): Verdict {
  if (!request) return deny('No Cedar request was made for this call')
  checkJson(request, 'request')
  const { principal, action, resource, context = {}, ...rest } = request
  for (const [part, uid] of Object.entries({ principal, action, resource })) {
    if (!isRecord(uid) || !isUid(uidOf(uid))) throw new Unfit(`request.${part} must be { type, id }, both as text`)
  }
  if (!isRecord(context)) throw new Unfit('request.context must be an object')
  const [unknown] = Object.keys(rest)
  if (unknown) throw new Unfit(`request.${unknown} is not one of principal, action, resource, context`)
  return policies.sliceFor(uidOf(action)).decide(request)
}

/** A value that Cedar cannot take denies the call whatever `onError` says, because a model can cause it. */
function denyUnfit(judge: () => Verdict): Verdict {
  try {
    return judge()
  } catch (error) {
    if (error instanceof Unfit) return failed(error.message)
    throw error
  }
}

function after<T>(value: Awaitable<T>, next: (value: T) => Awaitable<Verdict>): Awaitable<Verdict> {
  const waits = typeof (value as PromiseLike<T> | undefined)?.then === 'function'
  return waits ? Promise.resolve(value).then(next) : next(value as T)
}
