// Loaded before a program, in place of an application's own OpenTelemetry set-up.
import { trace } from '@opentelemetry/api'
import { BasicTracerProvider } from '@opentelemetry/sdk-trace-base'

const printer = { onStart() {}, onEnd: ({ name }) => console.log(name) }
trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [printer] }))
