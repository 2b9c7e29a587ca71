import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { ReinsError } from '@reins/core'
import { type OpenedStore, openStore } from '@reins/stores'

/** SQLite goes on reading a file that was deleted or replaced, in which no new call would ever appear. */
function whileInPlace(store: OpenedStore, file: string): OpenedStore {
  const { ino } = statSync(file)
  function current(): OpenedStore {
    if (statSync(file, { throwIfNoEntry: false })?.ino === ino) return store
    throw new Error(`${file} was deleted or replaced. Start the inbox again.`)
  }
  return {
    get: async (key) => current().get(key),
    put: async (...write) => current().put(...write),
    list: async (query) => current().list(query),
    close: () => store.close(),
  }
}

export async function agentsStore(given = '', create = false): Promise<OpenedStore> {
  const location = given.trim()
  if (!location || location === ':memory:') {
    throw new ReinsError('invalid_config', 'Name the store that the agents use, with --store or REINS_STORE.')
  }
  // An empty inbox over a mistyped place would look like nothing to approve.
  const store = await openStore(location, { create }).catch((error: unknown) => {
    if (!(error instanceof ReinsError) || error.code !== 'not_found') throw error
    const advice = 'Check --store. To start before any agent has made it, run `serve` with --create.'
    throw new ReinsError('invalid_config', `${error.message} ${advice}`)
  })
  return location.includes('://') ? store : whileInPlace(store, resolve(location))
}
