// A handler's edit of one user message, in the form in which it is stored.
import type { ContentBlock, Message } from '@reins/core'
import { shortDigest } from '../shared/digest.ts'
import { isObject } from '../shared/json.ts'
import { BYTES_AS_TEXT, type Encoding } from '../shared/records.ts'

/** Text, the place of a block in the original (such as a file), or a block that a handler has made. */
type StoredBlock = string | number | { readonly value: unknown }

export interface StoredMessage {
  readonly role: Message['role']
  readonly content: readonly StoredBlock[]
}

const URL_KEY = 'reins:url'

export const EDIT_ENCODING: Encoding = {
  replacer(key, value) {
    return this[key] instanceof URL ? { [URL_KEY]: value } : BYTES_AS_TEXT.replacer.call(this, key, value)
  },
  reviver: (_, value) => (isObject(value) && URL_KEY in value ? new URL(String(value[URL_KEY])) : value),
}

export const digestOf = ({ content }: Message): string =>
  shortDigest(content.map((block) => (block.type === 'text' ? block.text : block)))

/** Nothing if the edit holds what would not survive being stored, such as an instance of a framework's class. */
export function describeEdit(original: Message, edited: readonly Message[]): StoredMessage[] | undefined {
  const describe = (block: ContentBlock): StoredBlock | undefined => {
    if (block.type !== 'opaque') return block.type === 'text' ? block.text : undefined
    const { value } = block
    const place = original.content.findIndex((own) => own.type === 'opaque' && own.value === value)
    if (place >= 0) return place
    return isObject(value) && Object.getPrototypeOf(value) === Object.prototype ? { value } : undefined
  }
  const messages = edited.map(({ role, content }) => ({ role, content: content.map(describe) }))
  return messages.some(({ content }) => content.includes(undefined)) ? undefined : (messages as StoredMessage[])
}

/** The first message keeps what the framework had on the original, such as its id. */
export function applyEdit(original: Message, messages: readonly StoredMessage[]): Message[] {
  return messages.map(({ role, content }, position) => ({
    ...(position === 0 && original),
    role,
    content: content.map((block, index): ContentBlock => {
      if (typeof block === 'number') return original.content[block] as ContentBlock
      if (typeof block !== 'string') return { type: 'opaque', value: block.value }
      const before = position === 0 ? original.content[index] : undefined
      return { ...(before?.type === 'text' && before), type: 'text', text: block }
    }),
  }))
}
