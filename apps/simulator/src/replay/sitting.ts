import type { Point, Principal } from '@reins/core'
import { agendaOf, type Occasion } from './agenda.ts'
import type { Conversation } from './conversation.ts'
import type { DryRun } from './dry-run.ts'
import { type Judged, Player } from './play.ts'

/** One conversation before one config or two. */
export class Sitting {
  readonly #sides: { readonly agenda: readonly Occasion[]; readonly player: Player }[]
  readonly #agenda: readonly Occasion[]
  #next = 0

  constructor(conversation: Conversation, dryRuns: readonly DryRun[], sessionId: string, principal?: Principal) {
    const points = new Set<Point>(dryRuns.flatMap(({ hooks }) => hooks.map(({ point }) => point)))
    this.#sides = dryRuns.map((dryRun, index) => {
      // A handler of one config that writes to its event must not sway the other.
      const own = index ? structuredClone(conversation) : conversation
      return { agenda: agendaOf(own, points), player: new Player(dryRun, sessionId, own.principal ?? principal) }
    })
    this.#agenda = this.#sides[0]?.agenda ?? []
  }

  /** For each config, by place in the agenda. */
  get judged(): (Judged | undefined)[][] {
    return this.#sides.map(({ player }) => player.judged)
  }

  get nextAt(): number {
    return this.#agenda[this.#next]?.at ?? Number.POSITIVE_INFINITY
  }

  get lastAt(): number {
    return this.#agenda.at(-1)?.at ?? Number.POSITIVE_INFINITY
  }

  /** Resolves to whether any events are left. */
  async playUntil(limit: number): Promise<boolean> {
    for (; this.#next < this.#agenda.length && this.nextAt <= limit; this.#next++) {
      for (const { agenda, player } of this.#sides) {
        const judging = player.play(agenda[this.#next] as Occasion, this.#next)
        if (judging) await judging
      }
    }
    return this.#next < this.#agenda.length
  }
}
