// A log holds results as they were. A timeline holds only what a model would have read of them under the config.
import type { Message, Point, ResultContent } from '@reins/core'
import type { Judged } from '../replay/play.ts'
import type { Step } from '../replay/step.ts'
import type { RecordedCall } from '../replay/thread.ts'

type Results = Map<RecordedCall, ResultContent>

const goesAhead = (step: Step | undefined): boolean => !step?.ended && step?.verdict !== 'guide'

/** By call, its result after every handler. There is none if it was blocked or withheld, or a handler never saw it. */
export function replayedResults(steps: readonly Judged[], points: ReadonlySet<Point>): Results {
  const lastToolPoint = points.has('afterToolCall') ? 'afterToolCall' : 'beforeToolCall'
  const read: Results = new Map()
  for (const ofOneAgent of Map.groupBy(steps, ({ agent }) => agent).values()) {
    const unsent: Results = points.has('beforeModelCall') ? new Map() : read
    for (const { point, call, step, edit } of ofOneAgent) {
      if (point === lastToolPoint && call?.result && goesAhead(step) && goesAhead(step.call)) {
        const edited = point === 'afterToolCall' ? (edit as ResultContent | undefined) : undefined
        unsent.set(call, edited ?? call.result)
      }
      if (point !== 'beforeModelCall') continue
      const { messages } = (edit ?? {}) as { messages?: readonly Message[] }
      if (!step.ended) for (const entry of messages ? asSent(unsent, messages) : unsent) read.set(...entry)
      unsent.clear()
    }
  }
  return read
}

/** The results as an edited request has them. Models reuse ids, so they are paired from the end. */
function asSent(results: Results, messages: readonly Message[]): Results {
  const blocks = messages.flatMap(({ content }) => content.filter((block) => block.type === 'toolResult'))
  const byId = Map.groupBy(blocks, ({ toolUseId }) => toolUseId)
  const sent: Results = new Map()
  for (const call of [...results.keys()].reverse()) {
    const block = byId.get(call.toolUse.toolUseId)?.pop()
    if (block) sent.set(call, block)
  }
  return sent
}
