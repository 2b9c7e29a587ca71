import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/** A server that lasts for one test. `respond` gives `{ status, headers, json }`, or a promise that never settles. */
export async function serve(respond = () => ({})) {
  const requests = []
  const server = createServer(async (incoming, response) => {
    const request = { path: incoming.url, headers: incoming.headers, body: await text(incoming) }
    requests.push(request)
    const { status = 200, headers, json = {} } = await respond(request)
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close().closeAllConnections()
  })
  return { url: `http://127.0.0.1:${server.address().port}`, requests }
}

export const never = () => new Promise(() => {})
