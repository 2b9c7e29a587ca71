import { setImmediate } from 'node:timers/promises'

/**
 * The whole file is read before any of it is sent. Some servers and proxies end a failed stream as if it were complete,
 * and an auditor must not be given part of the history for all of it.
 */
export async function download(csv: AsyncIterable<string>): Promise<Response> {
  const parts: Blob[] = []
  for await (const part of csv) {
    parts.push(new Blob([part]))
    // SQLite is synchronous, so a long export would hold up every other request.
    await setImmediate()
  }
  const headers = {
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': 'attachment; filename="reins-history.csv"',
  }
  return new Response(new Blob(parts), { headers })
}
