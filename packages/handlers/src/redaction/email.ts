import type { Span } from './finder.ts'

const LOCAL = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.%+'-]{0,63}`
const DOMAIN = String.raw`(?:[\p{L}\p{M}\p{N}-]{1,63}\.){1,8}(?:xn--[a-z\d]{1,59}|[a-z]{2,24}|\p{L}{2,24})`
const RETINA_IMAGE = String.raw`\dx\.(?:png|jpe?g|gif|webp)\b`

/** Starts at the sign and looks both ways, so that a long run of letters is not scanned from each of them. */
const EMAIL = new RegExp(`(?:@|%40)(?<=(${LOCAL})(?:@|%40))(?!${RETINA_IMAGE})(?=(${DOMAIN}))`, 'giu')

export function* findEmails(text: string): Iterable<Span> {
  for (const { 0: sign, 1: local = '', 2: domain = '', index } of text.matchAll(EMAIL)) {
    yield [index - local.length, index + sign.length + domain.length]
  }
}
