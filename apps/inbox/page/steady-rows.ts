import { useState } from 'react'

export type Row<T> = T & { readonly gone?: boolean }

/**
 * Follows `latest`, but no row moves while `frozen`: one that has left stays, marked `gone`, and new ones join at the
 * end. Rows named in `kept` stay in any case, so that the keyboard does not lose its place.
 */
export function useSteadyRows<T extends { readonly id: string }>(
  latest: readonly T[] | undefined,
  frozen: boolean,
  kept: readonly (string | undefined)[] = [],
): readonly Row<T>[] {
  const hold = JSON.stringify([frozen, kept])
  const [shown, setShown] = useState({ latest, hold, rows: (latest ?? []) as readonly Row<T>[] })
  if (shown.latest === latest && shown.hold === hold) return shown.rows

  const fresh = new Map(latest?.map((row) => [row.id, row]))
  const updated = shown.rows.map((row): Row<T> => fresh.get(row.id) ?? { ...row, gone: true })
  let rows: Row<T>[] = [...fresh.values()]
  if (frozen) {
    const known = new Set(updated.map(({ id }) => id))
    rows = [...updated, ...rows.filter(({ id }) => !known.has(id))]
  } else {
    for (const [i, row] of updated.entries()) {
      if (!row.gone || !kept.includes(row.id)) continue
      const before = updated.slice(0, i).findLast(({ id }) => rows.some((other) => other.id === id))
      rows.splice(rows.findIndex(({ id }) => id === before?.id) + 1, 0, row)
    }
  }
  setShown({ latest, hold, rows })
  return rows
}
