// What the server tells the page about the person and their work.
import type { Viewer } from '@reins/core'

export interface Me extends Viewer {
  /** For what they may not do: the role that it takes. */
  readonly lacks: { readonly reconcile?: string; readonly revoke?: string }
}

export interface Overview extends Me {
  readonly now: number
  readonly pending: number
  readonly running: number
  /** The store holds nothing at all. */
  readonly unused: boolean
  /** In the demo, whom the visitor can act as. */
  readonly demo?: readonly Viewer[]
}

export const UNUSED = 'This store holds nothing at all. If your agents have asked for anything, they use another one.'
