import { type Attributes, SpanStatusCode, type Tracer, trace } from '@opentelemetry/api'
import { type Observer, ReinsError } from '@reins/core'
import { AUDIT, type AuditOptions, type Entry, entryMaker, jsonLine } from '../audit/entry.ts'
import { checkOptions, isFunction, isRecord, type Rule } from '../options.ts'

export interface OtelAuditOptions extends AuditOptions {
  /** The default comes from the global tracer provider. */
  readonly tracer?: Tracer
}

const TRACER: Rule = [(value) => isRecord(value) && isFunction(value.startSpan), 'a tracer, from getTracer()']

/** The fields for which OpenTelemetry has a name. */
const CONVENTIONS: Readonly<Record<string, string>> = {
  conversationId: 'gen_ai.conversation.id',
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

/** A name from a small set, as the conventions ask, and never the error's text. `_OTHER` is their word for unknown. */
function errorType(error: unknown): string {
  if (error instanceof ReinsError) return error.code
  if (!(error instanceof Error)) return '_OTHER'
  // A subclass that sets no name of its own inherits "Error".
  const name = error.name === 'Error' ? error.constructor.name : error.name
  return /^[\w$.]{1,80}$/.test(name) ? name : '_OTHER'
}

/**
 * An observer for `onDecision` that makes a span, under the active one, for each verdict and outcome. The attributes
 * are `gen_ai.conversation.id` (or `reins.session_id` if an adapter made the id up), `gen_ai.tool.name`,
 * `gen_ai.tool.call.id`, `gen_ai.tool.call.arguments`, `error.type`, `reins.answered_by`, and `reins.` with each other
 * field in snake case.
 */
export function otelAudit(options: OtelAuditOptions = {}): Observer {
  checkOptions('otelAudit', options, { tracer: TRACER, ...AUDIT })
  const { tracer = trace.getTracer('@reins/handlers') } = options
  const entryOf = entryMaker(options)
  return (record) => {
    const { sessionId, ...entry } = entryOf(record)
    // The conventions allow no made-up conversation id. Such an id still finds the session's approvals.
    const session = record.sessionIsGenerated ? { sessionId } : { conversationId: sessionId }
    const attributes = attributesOf({ ...entry, ...session })
    if (record.error !== undefined) attributes['error.type'] = errorType(record.error)
    const subject = record.type === 'verdict' ? record.handler : record.point
    if (record.type === 'outcome') attributes['reins.answered_by'] = record.answers?.map(({ by }) => by)
    // A bare number could be taken for the time since the process started.
    const at = new Date(record.at)
    const span = tracer.startSpan(`reins.${record.type} ${subject}`, { startTime: at, attributes })
    if (record.error !== undefined) span.setStatus({ code: SpanStatusCode.ERROR })
    span.end(at)
  }
}
