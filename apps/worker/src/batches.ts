/** Items that are added while a batch is under way go out together in the next. Adding resolves once they have. */
export function inBatches<Item>(send: (items: Item[]) => Promise<unknown>): (items: readonly Item[]) => Promise<void> {
  let underWay: Promise<unknown> = Promise.resolve()
  let next: { readonly items: Item[]; readonly sent: Promise<void> } | undefined

  async function sendInTurn(items: Item[]): Promise<void> {
    await underWay
    next = undefined
    await send(items)
  }

  return (added) => {
    if (!next) {
      const items: Item[] = []
      next = { items, sent: sendInTurn(items) }
      // A failure is for those who added to this batch alone.
      underWay = next.sent.catch(() => {})
    }
    for (const item of added) next.items.push(item)
    return next.sent
  }
}
