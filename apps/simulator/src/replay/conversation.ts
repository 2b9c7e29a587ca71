// A transcript as handlers see it: messages in Reins' own form, and each call with what became of it.
import type { Principal } from '@reins/core'
import { type CallBlock, isObject, type SubAgent, type Transcript, unreadable } from './formats/recorded.ts'
import { type Thread, ThreadBuilder } from './thread.ts'

export interface Conversation extends Thread {
  readonly id: string | undefined
  readonly principal: Principal | undefined
  /** Whether its messages have times, or it has one time for them all. */
  readonly times: 'each' | 'one' | 'none'
  /** What could not be read in it. The rest can be judged. */
  readonly problems: readonly string[]
}

const firstTime = ({ messages }: Transcript): number | undefined => messages.find(({ at }) => at !== undefined)?.at

/** `handlers` are the names by which a Guide's feedback is known. */
export function toConversation(transcript: Transcript, handlers: ReadonlySet<string>): Conversation {
  const { id, principal, subAgents = [] } = transcript
  const start = firstTime(transcript) ?? subAgents.map(firstTime).find((at) => at !== undefined)
  const builders: ThreadBuilder[] = []
  const build = (each: Transcript): ThreadBuilder => {
    const builder = new ThreadBuilder(handlers, firstTime(each) ?? start ?? transcript.at)
    for (const message of each.messages) builder.add(message)
    builders.push(builder)
    return builder
  }
  const adopt = (parent: ThreadBuilder, children: readonly SubAgent[]): void => {
    const built = children.map((child) => ({ child, builder: build(child) }))
    const starter = (call: CallBlock | undefined, own: ThreadBuilder): ThreadBuilder | undefined =>
      builders.slice(0, builders.indexOf(own)).find((builder) => call && builder.holds(call))
    for (const { child, builder } of built) {
      const owner = starter(child.call, builder) ?? parent
      owner.addSubAgent(child.name, builder.thread, child.call)
      adopt(builder, child.subAgents ?? [])
    }
  }
  const main = build(transcript)
  adopt(
    main,
    subAgents.toSorted((a, b) => (firstTime(a) ?? 0) - (firstTime(b) ?? 0)),
  )
  if (builders.some(({ hasOpaque }) => hasOpaque) && !builders.some(({ isUnderstood }) => isUnderstood)) {
    unreadable('none of its messages holds text, a tool call or a result in a format that replay reads')
  }
  return {
    ...main.thread,
    id: typeof id === 'string' || typeof id === 'number' ? String(id) : undefined,
    principal: typeof principal === 'string' || isObject(principal) ? (principal as Principal) : undefined,
    times: start !== undefined ? 'each' : transcript.at === undefined ? 'none' : 'one',
    problems: builders.flatMap(({ problems }) => problems),
  }
}
