// OTLP JSON, traces and logs alike, as plain spans. GenAI attributes that stand alone become a span without ids.
import { type Fields, fields, list } from './recorded.ts'
import { timeOf, toTime } from './time.ts'

export interface Span {
  readonly traceId: string
  readonly spanId: string
  readonly parentSpanId?: string
  readonly name: string
  readonly start: number | undefined
  readonly end: number | undefined
  readonly failed?: boolean
  readonly attributes: Fields
  readonly events: { readonly name: string; readonly attributes: Fields }[]
  /** It is a log record, which adds to the span that has the same ids. */
  readonly isRecord?: boolean
}

function plainValue(recorded: unknown): unknown {
  const { stringValue, boolValue, intValue, doubleValue, arrayValue, kvlistValue } = fields(recorded)
  if (arrayValue) return list(fields(arrayValue).values).map(plainValue)
  if (kvlistValue) return attributesOf(fields(kvlistValue).values)
  return intValue === undefined ? (stringValue ?? boolValue ?? doubleValue ?? null) : Number(intValue)
}

function attributesOf(recorded: unknown): Fields {
  if (!Array.isArray(recorded)) return { ...fields(recorded) }
  return Object.fromEntries(recorded.map(fields).map(({ key, value }) => [key, plainValue(value)]))
}

function toSpan(span: Fields): Span {
  const { code } = fields(span.status)
  return {
    traceId: String(span.traceId ?? ''),
    spanId: String(span.spanId ?? ''),
    parentSpanId: span.parentSpanId ? String(span.parentSpanId) : undefined,
    name: String(span.name ?? ''),
    start: toTime(span.startTimeUnixNano) ?? timeOf(span),
    end: toTime(span.endTimeUnixNano) ?? timeOf(span),
    failed: code === 2 || code === 'STATUS_CODE_ERROR',
    attributes: attributesOf(span.attributes ?? span),
    events: list(span.events)
      .map(fields)
      .map(({ name, attributes }) => ({ name: String(name), attributes: attributesOf(attributes) })),
  }
}

function recordToSpan(record: Fields): Span {
  const attributes = { ...attributesOf(record.attributes), ...fields(plainValue(record.body)) }
  const name = String(record.eventName ?? attributes['event.name'])
  const at = toTime(record.timeUnixNano) ?? toTime(record.observedTimeUnixNano)
  return { ...toSpan(record), name, start: at, end: at, events: [{ name, attributes }], isRecord: true }
}

const inside = (holders: unknown, key: string): Fields[] =>
  list(holders).flatMap((holder) => list(fields(holder)[key]).map(fields))

/** Nothing, if the value is not OpenTelemetry's. */
export function spansIn(value: Fields): Span[] | undefined {
  const { resourceSpans, resourceLogs } = value
  if (resourceSpans || resourceLogs) {
    return [
      ...inside(inside(resourceSpans, 'scopeSpans'), 'spans').map(toSpan),
      ...inside(inside(resourceLogs, 'scopeLogs'), 'logRecords').map(recordToSpan),
    ]
  }
  const attributes = value.attributes ? attributesOf(value.attributes) : value
  const isGenAi =
    'gen_ai.operation.name' in attributes ||
    'gen_ai.input.messages' in attributes ||
    'gen_ai.output.messages' in attributes
  return isGenAi || (value.traceId && value.spanId && !value.role && !value.type) ? [toSpan(value)] : undefined
}
