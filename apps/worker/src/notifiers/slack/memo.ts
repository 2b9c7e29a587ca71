// What the store remembers of a call's message. It holds nothing of the call's content.
import { hash } from 'node:crypto'
import type { Approval, Store } from '@reins/core'
import { readNote, writeNote } from '../../notes.ts'
import { DeliveryError } from '../post-json.ts'
import type { Place } from './channel.ts'

export interface Memo {
  readonly place?: Place
  /** A hash of what the message shows. */
  readonly shown?: string
  /** What the channel's attention has been drawn to. */
  readonly alerts?: readonly string[]
  /** Until then, one process alone may post. */
  readonly postingUntil?: number
}

/** A call's later approval ids are its first one with `-2`, `-3` and so on. */
export const memoKey = (notifierId: string, { id }: Approval): string =>
  `slack/${hash('sha256', notifierId).slice(0, 16)}/${id.replace(/-\d+$/, '')}`

export class StoredMemo {
  readonly #store: Store
  readonly #key: string

  constructor(store: Store, key: string) {
    this.#store = store
    this.#key = key
  }

  async read(): Promise<{ memo: Memo; version?: string }> {
    const { note, version } = await readNote<Memo>(this.#store, this.#key)
    return { memo: note, version }
  }

  async change(next: (memo: Memo) => Memo): Promise<void> {
    for (let attempt = 0; attempt < 8; attempt++) {
      const { memo, version } = await this.read()
      if (await writeNote(this.#store, this.#key, next(memo), version)) return
    }
    throw new DeliveryError(`Other processes keep changing the record ${this.#key}.`)
  }
}
