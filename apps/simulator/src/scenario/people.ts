// The people of one session: what they have been asked, and how a scenario's `answers` are shared out among the questions.
import { type Answer, type Approval, type Gate, ReinsError } from '@reins/core'
import { requesterOf, samePerson } from '../names.ts'
import { type AnswerStep, DEFAULT_APPROVER } from './schema.ts'
import type { TraceEntry } from './trace.ts'

/** What the people need of their session. */
interface Surroundings {
  /** A restart builds another. */
  gate(): Gate
  note(entry: TraceEntry): void
  /** Takes a step that is no answer. */
  take(step: AnswerStep): Promise<void>
}

const isAnswer = (step: AnswerStep): boolean => !step.restart && !step.worker && step.waitMs === undefined

export class People {
  /** Each question so far by its id, as it stood when it was asked. */
  readonly asked = new Map<string, Approval>()
  readonly #around: Surroundings

  constructor(around: Surroundings) {
    this.#around = around
  }

  /** Each call that has been asked about, as it stands now, in the order of asking. */
  async approvals(): Promise<Approval[]> {
    const found = await Promise.all([...this.asked.keys()].map((id) => this.#around.gate().get(id)))
    return [...new Map(found.flatMap((approval) => (approval ? [[approval.id, approval]] : []))).values()]
  }

  /** Notes the questions, and gives those that are new. */
  hear(approvals: readonly Approval[]): Approval[] {
    const fresh = approvals.filter(({ id }) => !this.asked.has(id))
    for (const approval of fresh) this.asked.set(approval.id, approval)
    return fresh
  }

  /** Uses up the steps that belong to one pause, and tells whether there were any. */
  async attendPause(approvals: readonly Approval[], steps: AnswerStep[]): Promise<boolean> {
    const fresh = this.hear(approvals)
    const waiting = [...fresh]
    const before = steps.length
    for (let step = steps[0]; step; step = steps[0]) {
      // A restart or a wait goes with the answer after it, and the worker has its turn once the agent has gone on.
      const isForLater = isAnswer(step) || step.worker || (fresh.length > 0 && steps.some(isAnswer))
      if (waiting.length === 0 && isForLater) break
      await (isAnswer(step) ? this.#answerFirst(waiting, step) : this.#around.take(step))
      steps.shift()
    }
    return steps.length < before
  }

  /** Once the agent has stopped, its background calls and the worker use up the steps that are left for them. */
  async attendBackground(steps: AnswerStep[]): Promise<void> {
    const hasBackground = [...this.asked.values()].some(({ background }) => background)
    if (!hasBackground && !steps.some(({ worker }) => worker)) return
    const waiting = await this.#inBackground('pending')
    for (const step of steps.splice(0)) {
      if (!isAnswer(step)) await this.#around.take(step)
      else if (waiting.length > 0) await this.#answerFirst(waiting, step)
      else if (!(await this.#withdrawApproved(step))) steps.push(step)
      // The worker judges a call again, which may raise another question.
      if (step.worker) waiting.push(...this.hear(await this.#inBackground('pending')))
    }
  }

  async #inBackground(status: Approval['status']): Promise<Approval[]> {
    return (await this.approvals()).filter((call) => call.background && call.status === status)
  }

  /** Under an approver rule, the requester's no still counts after the last vote. Tells whether the step was one. */
  async #withdrawApproved(step: AnswerStep): Promise<boolean> {
    const approved = step.reject ? await this.#inBackground('answered') : []
    const own = approved.find(({ votes, principal }) => votes && samePerson(step.by, requesterOf(principal)))
    if (own) await this.#answer(own, step)
    return own !== undefined
  }

  /** A question under an approver rule, or in the background, stays first in line until it is decided. */
  async #answerFirst(waiting: Approval[], step: AnswerStep): Promise<void> {
    const approval = waiting.shift() as Approval
    if (step.silence) return this.#around.note({ type: 'silence', prompt: approval.prompt })
    await this.#answer(approval, step)
    const current = approval.votes || approval.background ? await this.#around.gate().get(approval.id) : undefined
    if (current?.status !== 'pending') return
    this.hear([current])
    waiting.unshift(current)
  }

  async #answer({ id, prompt, digest, toolUse, background }: Approval, step: AnswerStep): Promise<void> {
    const answer: Answer = {
      response: step.respond === undefined ? !step.reject : step.respond,
      by: step.by ?? DEFAULT_APPROVER,
      ...(step.roles && { roles: step.roles }),
      reason: typeof step.reject === 'string' ? step.reject : undefined,
      input: step.edit && { ...toolUse.input, ...step.edit },
    }
    try {
      const { waitsFor } = await this.#around.gate().decide(id, { ...answer, digest })
      this.#around.note({ type: 'answer', prompt, ...answer, ...(waitsFor && { waitsFor }) })
    } catch (error) {
      if (!(error instanceof ReinsError)) throw error
      const isForbidden = error.code === 'not_allowed' || (error.code === 'invalid_input' && background && step.edit)
      const why = isForbidden && { why: error.message }
      this.#around.note({ type: 'answer', prompt, ...answer, refused: error.code, ...why })
    }
  }
}
