/** Reads a generator to its end, and gives what it returns. `for await` would drop that. */
export async function drain<Item, Result>(
  items: AsyncGenerator<Item, Result, undefined>,
  onItem?: (item: Item) => void,
): Promise<Result> {
  for (;;) {
    const step = await items.next()
    if (step.done) return step.value
    onItem?.(step.value)
  }
}
