import type { Awaitable, BeforeToolCallEvent } from '@reins/core'
import { consultOnce, oneLine } from '../consult.ts'

export interface ClassifierResult {
  readonly requiresHumanInTheLoop: boolean
  /** Shown in the prompt. */
  readonly reason?: string
}

export type HumanInTheLoopClassifier = (event: BeforeToolCallEvent) => Awaitable<ClassifierResult>

export function classify(
  classifier: HumanInTheLoopClassifier,
  event: BeforeToolCallEvent,
  timeoutMs: number,
): Promise<ClassifierResult> {
  return consultOnce<ClassifierResult>(event, {
    source: 'classifier',
    timeoutMs,
    failed: { requiresHumanInTheLoop: true, reason: 'the classifier failed' },
    async ask() {
      const result = await classifier(event)
      if (typeof result?.requiresHumanInTheLoop !== 'boolean') {
        throw new Error('It must return { requiresHumanInTheLoop: boolean, reason?: string }.')
      }
      return { requiresHumanInTheLoop: result.requiresHumanInTheLoop, reason: oneLine(result.reason) }
    },
  })
}
