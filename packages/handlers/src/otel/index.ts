import { type Attributes, SpanStatusCode, type Tracer, trace } from '@opentelemetry/api'
import type { Observer } from '@reins/core'
import { AUDIT, type AuditOptions, type Entry, entryMaker, jsonLine } from '../audit/entry.ts'
import { checkOptions, isFunction, isRecord, type Rule } from '../options.ts'

export interface OtelAuditOptions extends AuditOptions {
  /** The default comes from the global tracer provider. */
  readonly tracer?: Tracer
}

const TRACER: Rule = [(value) => isRecord(value) && isFunction(value.startSpan), 'a tracer, from getTracer()']

/** The fields for which OpenTelemetry has a name. */
const CONVENTIONS: Readonly<Record<string, string>> = {
  sessionId: 'gen_ai.conversation.id',
  tool: 'gen_ai.tool.name',
  toolUseId: 'gen_ai.tool.call.id',
  input: 'gen_ai.tool.call.arguments',
}

function attributesOf(entry: Entry): Attributes {
  const attributes: Attributes = {}
  for (const [field, value] of Object.entries(entry)) {
    if (value === undefined || field === 'at') continue
    const name = CONVENTIONS[field] ?? `reins.${field.replace(/[A-Z]/g, '_$&').toLowerCase()}`
    const plain = typeof value !== 'object' || (Array.isArray(value) && value.every((item) => typeof item === 'string'))
    attributes[name] = plain ? (value as Attributes[string]) : jsonLine(value)
  }
  return attributes
}

/** An observer for `onDecision` that makes a span, under the active one, for each verdict and outcome. */
export function otelAudit(options: OtelAuditOptions = {}): Observer {
  checkOptions('otelAudit', options, { tracer: TRACER, ...AUDIT })
  const { tracer = trace.getTracer('@reins/handlers') } = options
  const entryOf = entryMaker(options)
  return (record) => {
    const attributes = attributesOf(entryOf(record))
    const subject = record.type === 'verdict' ? record.handler : record.point
    if (record.type === 'outcome') attributes['reins.answered_by'] = record.answers?.map(({ by }) => by)
    // A bare number could be taken for the time since the process started.
    const at = new Date(record.at)
    const span = tracer.startSpan(`reins.${record.type} ${subject}`, { startTime: at, attributes })
    if (record.error !== undefined) span.setStatus({ code: SpanStatusCode.ERROR })
    span.end(at)
  }
}
