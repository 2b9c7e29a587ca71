import { type Fields, isObject } from './recorded.ts'

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i

/** ISO 8601, in UTC if it has no zone, or a count since 1970. Other forms, such as 01/02/2026, could be misread. */
export function toTime(value: unknown): number | undefined {
  const text = typeof value === 'string' ? value.trim() : ''
  let count = typeof value === 'number' ? value : Number(text)
  // A smaller number is more likely an offset or a duration.
  if (count >= 1e9 && count < 1e20) {
    // The size tells seconds from milliseconds, microseconds and nanoseconds.
    if (count < 1e11) count *= 1000
    while (count >= 1e14) count /= 1000
    return Math.round(count)
  }
  const [, day, time = '00:00', zone = 'Z'] = ISO.exec(text) ?? []
  const offset = /^[+-]\d\d$/.test(zone) ? `${zone}:00` : zone.replace(/^utc$/i, 'Z')
  return (day && Date.parse(`${day}T${time}${offset}`)) || undefined
}

function ownTime({ timestamp, createdAt, created_at, created, time, ts }: Fields): number | undefined {
  const value = timestamp ?? createdAt ?? created_at ?? created ?? time ?? ts
  return value === undefined ? undefined : toTime(value)
}

/** When a message or a conversation was recorded. */
export function timeOf(holder: Fields): number | undefined {
  const { metadata, additional_kwargs: extra, response_metadata: response } = holder
  return (
    ownTime(holder) ??
    (isObject(metadata) ? ownTime(metadata) : undefined) ??
    (isObject(extra) ? ownTime(extra) : undefined) ??
    (isObject(response) ? ownTime(response) : undefined)
  )
}
