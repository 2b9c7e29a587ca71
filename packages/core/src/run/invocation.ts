import { ReinsError } from '../api/errors.ts'
import type { OpenOptions } from '../api/gate.ts'
import type { Principal, Usage } from '../api/values.ts'
import { copyArguments, copyJson } from '../json.ts'
import { SharedState } from '../judge/state.ts'
import { Queue } from '../later.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { Settings } from '../settings.ts'

/** Keeps store keys within what every backend can index. */
const MAX_IDS_LENGTH = 512

/** What the main agent and its sub-agents share during one `open`. */
export class Invocation {
  readonly settings: Settings
  readonly ledger: Ledger
  readonly sessionId: string
  readonly invocationId: string
  readonly principal: Principal | undefined
  readonly state: SharedState
  /** Judging happens one step at a time. Tools and inline questions run outside it. */
  readonly queue = new Queue()
  /** Guides in a row, by tool. */
  guides = new Map<string, number>()
  usage: Usage | undefined
  /** A handler failed under `onError: 'throw'`. Nothing runs afterwards. */
  failure: ReinsError | undefined

  constructor(settings: Settings, ledger: Ledger, options: OpenOptions) {
    for (const name of ['sessionId', 'invocationId'] as const) {
      if (typeof options?.[name] !== 'string' || !options[name]) {
        throw new ReinsError('invalid_input', `open() needs ${name} to be text that is not empty.`)
      }
    }
    const { sessionId, invocationId, principal } = options
    const ids = JSON.stringify([sessionId, invocationId])
    if (ids.length > MAX_IDS_LENGTH) {
      throw new ReinsError('limit_exceeded', 'sessionId and invocationId may have at most 500 characters together.')
    }
    this.settings = settings
    this.ledger = ledger
    this.sessionId = sessionId
    this.invocationId = invocationId
    this.principal =
      principal == null ? undefined : copyArguments(copyJson<Principal>(principal, 'The principal'), true)
    this.state = new SharedState(ledger.records, sessionId, ids)
  }

  async load(): Promise<void> {
    await this.state.load()
    const progress = this.state.stored?.value.progress
    if (!progress) return
    this.guides = new Map(progress.guides)
    this.usage = progress.usage
  }

  addUsage({ inputTokens = 0, outputTokens = 0, totalTokens = inputTokens + outputTokens }: Partial<Usage>): void {
    this.usage = Object.freeze({
      inputTokens: (this.usage?.inputTokens ?? 0) + inputTokens,
      outputTokens: (this.usage?.outputTokens ?? 0) + outputTokens,
      totalTokens: (this.usage?.totalTokens ?? 0) + totalTokens,
    })
  }
}
