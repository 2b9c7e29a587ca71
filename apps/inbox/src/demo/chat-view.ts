// What the demo's server and its page say to each other.
import type { Approval } from '@reins/core'

export const MAX_MESSAGE_LENGTH = 2000

export interface Said {
  /** The page chooses it for the user's messages, so that sending one again is harmless. */
  readonly id: string
  readonly text: string
}

export interface Line extends Said {
  readonly from: 'user' | 'agent' | 'bad'
}

export interface Waiting {
  readonly approval: Approval
  /** What the visitor should do next, if an approver rule keeps the chat from approving. */
  readonly next?: string
}

export interface ChatView {
  readonly lines: readonly Line[]
  readonly waiting: readonly Waiting[]
  /** Messages that the agent has yet to read. */
  readonly queued: readonly Said[]
}
