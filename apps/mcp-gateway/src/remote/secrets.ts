// Hides the gateway's own headers and URL in what a server says. A server that refuses a credential often quotes it.
import type { JSONRPCMessage } from '@modelcontextprotocol/client'
import type { RemoteServer } from './address.ts'

const CREDENTIAL_NAME = /auth|key|token|secret|pass|cookie|credential|sig/i
/** A shorter value, such as a version, turns up in text by chance. */
const DISTINCT_LENGTH = 8
/** A shorter credential may be a plain word, which a result or a schema has its own use for. */
const UNIQUE_LENGTH = 16

interface Sent {
  readonly value: string
  readonly isCredential: boolean
}

function valuesSentTo({ url, headers }: RemoteServer): Sent[] {
  // With every escape doubled, the parser gives the values as they are written.
  const queryAsWritten = new URLSearchParams(url.search.replace(/[%+]/g, encodeURIComponent))
  const named = [...Object.entries(headers), ...url.searchParams, ...queryAsWritten].map(([name, value]) => ({
    value: value.replace(/^(Bearer|Basic|Token) +/i, ''),
    isCredential: CREDENTIAL_NAME.test(name),
  }))
  const inPath = url.pathname.split('/').filter(({ length }) => length >= UNIQUE_LENGTH)
  return [...named, ...inPath.map((value) => ({ value, isCredential: false }))].filter(({ value }) => value)
}

function patternFor(sent: Sent[]): RegExp | undefined {
  const spellings = sent.flatMap(({ value }) => [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)])
  // The longest goes first, since one value may begin with another.
  const choices = spellings
    .sort((a, b) => b.length - a.length)
    .map((text) => {
      const literal = text.replace(/[^\w]/g, '\\$&')
      return text.length < DISTINCT_LENGTH ? `(?<![\\w-])${literal}(?![\\w-])` : literal
    })
  return choices.length > 0 ? new RegExp(choices.join('|'), 'g') : undefined
}

function isComplaint(message: JSONRPCMessage): boolean {
  if ('result' in message) return message.result.isError === true
  return 'error' in message || message.method === 'notifications/message'
}

/** Errors and log messages lose whatever may be secret. Other messages hold data, and lose only what surely is. */
export function secretHider(server: RemoteServer): (message: JSONRPCMessage) => JSONRPCMessage {
  const sent = valuesSentTo(server)
  const sure = patternFor(sent.filter(({ value, isCredential }) => isCredential && value.length >= UNIQUE_LENGTH))
  const possible = patternFor(sent.filter(({ value, isCredential }) => isCredential || value.length >= DISTINCT_LENGTH))

  function hide(value: unknown, pattern: RegExp | undefined): unknown {
    if (!pattern) return value
    if (typeof value === 'string') return value.replace(pattern, '[hidden]')
    if (Array.isArray(value)) return value.map((item) => hide(item, pattern))
    if (typeof value !== 'object' || value === null) return value
    // Keys and a block's `type` are the protocol's own words, which a header's value may equal.
    const fields = Object.entries(value).map(([key, inner]) => [
      hide(key, sure),
      hide(inner, key === 'type' ? sure : pattern),
    ])
    return Object.fromEntries(fields)
  }

  return (message) => {
    const pattern = isComplaint(message) ? possible : sure
    const parts = Object.entries(message).map(([part, value]) =>
      typeof value === 'object' ? [part, hide(value, pattern)] : [part, value],
    )
    return Object.fromEntries(parts) as JSONRPCMessage
  }
}
