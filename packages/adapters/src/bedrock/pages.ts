// A conversation's older messages, in a chain of pages that never change, so that a save need not write them again.
import { randomUUID } from 'node:crypto'
import type { Message } from '@aws-sdk/client-bedrock-runtime'
import { ReinsError } from '@reins/core'
import type { Held, Records } from '../shared/records.ts'

export interface PageFields {
  /** The id of the page before. The first has none. */
  readonly previous?: string
  readonly messages: readonly Message[]
}

export interface Page extends PageFields {
  /** Its place in the chain, then a random part, since racing writers each make a page for the same place. */
  readonly id: string
}

const place = (position: number) => String(position).padStart(8, '0')

export class Pages {
  readonly #records: Records<PageFields>
  readonly #name: string
  /** A page's key and its index entry are both this and its id. */
  readonly #prefix: string

  constructor(records: Records<PageFields>, name: string, conversationId: string) {
    this.#records = records
    this.#name = name
    this.#prefix = `bedrock/page/${conversationId}/`
  }

  /** The chain that ends in `last`, oldest first, or nothing if `gate.forget` has reached it. `known` is not read again. */
  async read(last: string, known: readonly Page[]): Promise<Page[] | undefined> {
    const found = new Map<string, Partial<PageFields>>(known.map((page) => [page.id, page]))
    if (!found.has(last)) {
      const listed = await this.#records.list(this.#prefix, this.#prefix + place(known.length))
      for (const { key, fields } of listed) found.set(key.slice(this.#prefix.length), fields)
    }
    const chain: Page[] = []
    for (let id: string | undefined = last; id !== undefined; ) {
      // The listing lacks an erased page, and one that stands in the place of a known page.
      const fields: Partial<PageFields> | undefined =
        found.get(id) ?? (await this.#records.read(this.#prefix + id))?.fields
      if (fields && Object.keys(fields).length === 0) return undefined
      const { previous, messages }: Partial<PageFields> = fields ?? {}
      // Ids fall along the chain, so a damaged one cannot lead in a circle.
      if (!Array.isArray(messages) || (previous !== undefined && !(previous < id))) {
        const problem = `its page ${id} is missing or damaged. Restore it, or start afresh with gate.forget.`
        throw new ReinsError('store_failed', `${this.#name} could not be read: ${problem}`)
      }
      chain.push({ id, previous, messages })
      id = previous
    }
    return chain.reverse()
  }

  /** Writes the page that follows `chain`. It counts only once the conversation's head names it. */
  async append(chain: readonly Page[], messages: readonly Message[]) {
    const id = `${place(chain.length)}-${randomUUID()}`
    const fields = { previous: chain.at(-1)?.id, messages }
    const key = this.#prefix + id
    const held = await this.#records.write(key, fields, undefined, [key])
    return held && { held, page: { id, ...fields } }
  }

  async erase(held: Held<PageFields>): Promise<void> {
    await this.#records.write(held.key, {}, held)
  }
}
