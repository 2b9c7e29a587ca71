// The application that the tests and their worker processes share.
import { confirm, createGate } from '@reins/core'

/** `afterS3Write` is called between the requests that make up one put. */
export async function connect({ path, url, config, ...s3 }, afterS3Write = () => {}) {
  if (path) return (await import('@reins/stores/sqlite')).sqliteStore(path)
  if (url) return (await import('@reins/stores/postgres')).postgresStore(url)
  const client = new (await import('@aws-sdk/client-s3')).S3Client(structuredClone(config))
  const watch = (next, context) => async (args) => {
    const response = await next(args)
    if (/^(Put|Delete)Object/.test(context.commandName)) afterS3Write()
    return response
  }
  client.middlewareStack.add(watch, { step: 'initialize' })
  return (await import('@reins/stores/s3')).s3Store({ ...s3, client })
}

export const gateOn = (store) =>
  createGate({ store, handlers: [{ name: 'ask', beforeToolCall: () => confirm('Refund?') }] })

export async function refund(gate, order, tool, resume = undefined) {
  const run = await gate.open({ sessionId: `session-${order}`, invocationId: 'first' })
  return run.execute({ name: 'refund', toolUseId: 'call', input: { order } }, tool, { resume })
}
