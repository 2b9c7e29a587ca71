import type { TallyCell } from '../check/report.ts'

type Action = keyof TallyCell['verdicts']

/** Counts what each handler said about each tool. */
export class Grid {
  readonly #rows = new Map<string | undefined, Map<string, Partial<Record<Action, number>>>>()

  count(tool: string | undefined, handler: string, action: Action): void {
    const row = this.#rows.get(tool) ?? new Map()
    const verdicts = row.get(handler) ?? {}
    verdicts[action] = (verdicts[action] ?? 0) + 1
    this.#rows.set(tool, row.set(handler, verdicts))
  }

  get cells(): TallyCell[] {
    return [...this.#rows].flatMap(([tool, row]) =>
      [...row].map(([handler, verdicts]) => ({ ...(tool !== undefined && { tool }), handler, verdicts })),
    )
  }
}
