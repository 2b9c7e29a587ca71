// What a page holds, whichever command it reports on.
import type { TallyCell } from '../check/report.ts'
import type { Moment } from '../replay/timeline.ts'
import type { Markup } from './markup.ts'

export const MAX_ROWS = 200

/** A scenario, a finding or a conversation. */
export interface Story {
  readonly title: string
  readonly where?: string
  readonly status?: Markup
  /** Shown above the timeline. */
  readonly lead?: Markup
  readonly open?: boolean
  readonly trace: readonly Moment[]
}

export interface Page {
  readonly command: 'run' | 'check' | 'replay'
  readonly headline: string
  /** `kind` picks the colour of a count that is not zero. */
  readonly totals: readonly { readonly label: string; readonly count: number; readonly kind?: string }[]
  /** Shown above the grid. */
  readonly sections: readonly (Markup | false | undefined)[]
  readonly handlers: readonly string[]
  readonly tools: readonly { readonly name: string; readonly calls: number }[]
  readonly tally: readonly TallyCell[]
  readonly stories: { readonly heading: string; readonly total: number; readonly list: readonly Story[] }
}
