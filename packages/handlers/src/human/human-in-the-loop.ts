import {
  type BeforeToolCallEvent,
  type Confirm,
  type ConfirmOptions,
  confirm,
  InterventionHandler,
  type OnError,
  type Proceed,
  proceed,
} from '@reins/core'
import { DEFAULT_TIMEOUT_MS } from '../consult.ts'
import { riskClassifier } from '../judged/risk.ts'
import { ToolList } from '../tool-list.ts'
import { inputLine, readAsk } from './ask.ts'
import { classify, type HumanInTheLoopClassifier } from './classifier.ts'
import { checkConfig, type HumanInTheLoopConfig } from './options.ts'
import { readTerms, type TermsOfCall } from './terms.ts'

/** Asks a person before each tool call that is not allowed, trusted or passed by the classifier. */
export class HumanInTheLoop extends InterventionHandler {
  readonly name: string
  override readonly onError: OnError
  override readonly final = true
  readonly #config: HumanInTheLoopConfig
  readonly #tools: ToolList
  readonly #classifier: HumanInTheLoopClassifier | undefined
  readonly #ask: ConfirmOptions['ask']
  readonly #termsOf: TermsOfCall

  constructor(config: HumanInTheLoopConfig = {}) {
    super()
    checkConfig(config)
    this.name = config.name ?? 'strands:human-in-the-loop'
    this.onError = config.onError ?? 'throw'
    this.#config = { ...config }
    this.#tools = new ToolList('allowedTools', config.allowedTools ?? [])
    this.#classifier = config.classifier === true ? riskClassifier() : config.classifier || undefined
    this.#ask = readAsk(config.ask)
    this.#termsOf = readTerms('HumanInTheLoop', config, { ask: this.#ask, evaluate: config.evaluate })
  }

  override beforeToolCall(event: BeforeToolCallEvent): Proceed | Confirm | Promise<Proceed | Confirm> {
    const { name } = event.toolUse
    this.#tools.reportUnmatched(this.name, event)
    if (this.#tools.negates(name)) return this.#confirm(event, { trustable: false })
    // Allowed and trusted come to the same, and this order spares a read of the store.
    return this.#tools.allows(name) && !event.asked ? proceed() : this.#confirmUnlessCleared(event)
  }

  /** A question once asked is repeated, whatever has changed since: its Confirm carries what judges the answer. */
  async #confirmUnlessCleared(event: BeforeToolCallEvent): Promise<Proceed | Confirm> {
    const { classifierTimeoutMs = DEFAULT_TIMEOUT_MS, enableTrust = false } = this.#config
    if (enableTrust && !event.asked && (await event.trusted())) return proceed({ reason: 'trusted' })
    const verdict = this.#classifier && (await classify(this.#classifier, event, classifierTimeoutMs))
    if (verdict?.requiresHumanInTheLoop === false && !event.asked) return proceed({ reason: verdict.reason })
    const reason = verdict?.requiresHumanInTheLoop ? verdict.reason : undefined
    return this.#confirm(event, { trustable: enableTrust, reason })
  }

  async #confirm(
    event: BeforeToolCallEvent,
    { trustable, reason }: { trustable: boolean; reason?: string },
  ): Promise<Confirm> {
    const { name: tool, input } = event.toolUse
    const { approvers, evaluate, evaluateTrust, trustTtlMs } = this.#config
    const trust = trustable ? { ttlMs: trustTtlMs, evaluate: evaluateTrust } : undefined
    const question = `Approve ${JSON.stringify(tool)}${reason ? ` (${reason})` : ''}?`
    // Under a rule the prompt outlives an edit, and would show the next approver the old arguments.
    const prompt = approvers ? question : `${question}\n${inputLine(input)}`
    return confirm(prompt, { ask: this.#ask, evaluate, trust, ...(await this.#termsOf(event)) })
  }
}
