import type { OnError, Point, VerdictRecord } from '@reins/core'
import { messageOf } from '../terminal.ts'

/** What one handler did, other than proceed. */
export interface Finding {
  readonly handler: string
  readonly action: 'deny' | 'guide' | 'confirm' | 'transform' | 'error'
  /** The reason, feedback, prompt, changed paths or error message. */
  readonly text: string
}

export type Verdict = 'proceed' | 'deny' | 'guide' | 'confirm' | 'error'

const PRECEDENCE = ['deny', 'guide', 'confirm'] as const

/** What the handlers made of one recorded event. */
export class Step {
  readonly point: Point
  /** Whether this went ahead. Unset if the log does not show. */
  readonly happened: boolean | undefined
  /** At afterToolCall, the step of the call itself. */
  call: Step | undefined
  /** The model made other calls beside this one. */
  hasSiblings = false
  /** The handlers that opened shared state. */
  sharers: Set<string> | undefined
  /** If set, no other handler is consulted. */
  only: ReadonlySet<string> | undefined
  /** A handler called `event.now()`. */
  readClock = false
  /** A verdict that was kept from the gate, until the gate reports that handler's pass. */
  withheld: Finding | undefined
  /** Set where a live chain would have stopped. What handlers say after that is not reported. */
  ended: 'deny' | 'error' | undefined
  /** The handler after which a live chain would have skipped the rest. */
  stoppedBy: string | undefined
  /** Why no verdict could be had on this call. */
  unjudged: string | undefined
  #objections: Finding[] = []
  readonly #remarks: Finding[] = []

  constructor(point: Point, happened: boolean | undefined) {
    this.point = point
    this.happened = happened
  }

  note({ handler, action, text = '', changed, error, replay }: VerdictRecord, onError: OnError = 'throw'): void {
    if (action === 'proceed' && !replay && !this.withheld) return
    const withheld = this.withheld?.handler === handler ? this.withheld : undefined
    this.withheld = undefined
    if (this.ended) return
    if (action === 'error') {
      this.#remarks.push({ handler, action, text: messageOf(error) })
      if (onError !== 'proceed') this.#end(onError === 'deny' ? 'deny' : 'error', handler, replay)
      return
    }
    if (replay) this.#objections = this.#objections.filter((earlier) => earlier.handler !== handler)
    if (withheld) this.#objections.push(withheld)
    else if (action === 'confirm') this.#objections.push({ handler, action, text })
    else if (action === 'transform' && !replay && (changed?.length || this.point !== 'beforeToolCall')) {
      this.#remarks.push({ handler, action, text: changed?.join(', ') ?? '' })
    }
    if (withheld?.action === 'deny') this.#end('deny', handler, replay)
  }

  giveUp(problem: string): void {
    this.unjudged = problem
    this.ended = 'error'
  }

  #end(verdict: 'deny' | 'error', handler: string, replay: boolean): void {
    this.ended = verdict
    if (!replay) this.stoppedBy = handler
  }

  /**
   * Whether what handlers wrote to shared state is kept. For a call it is if the call would have started: the handlers
   * let it, and the log does not show that it never ran. One that ran is taken to have had any approval that it needs.
   */
  get counts(): boolean {
    if (this.call) return this.call.counts
    if (this.point !== 'beforeToolCall') return true
    if (this.ended || this.verdict === 'guide' || this.countsLater) return false
    return this.happened ?? this.verdict !== 'confirm'
  }

  /** A call that waits for an approval starts, and so is counted, only once its siblings have been judged. */
  get countsLater(): boolean {
    return this.hasSiblings && this.sharers !== undefined && this.happened === true && this.verdict === 'confirm'
  }

  /** All that the handlers said, outranked or not. */
  get said(): readonly Finding[] {
    return [...this.#remarks, ...this.#objections]
  }

  get verdict(): Verdict {
    if (this.ended) return this.ended
    if (!this.#objections.length && !this.#remarks.length) return 'proceed'
    const strongest = PRECEDENCE.find((action) => this.#objections.some((finding) => finding.action === action))
    return strongest ?? (this.#remarks.some(({ action }) => action === 'error') ? 'error' : 'proceed')
  }

  /** Leaves out what was outranked, such as a Confirm beside a Guide, which would have asked nobody. */
  get findings(): readonly Finding[] {
    if (!this.#objections.length) return this.#remarks
    const { verdict } = this
    return [...this.#remarks, ...this.#objections.filter(({ action }) => action === verdict)]
  }
}
