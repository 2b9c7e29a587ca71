import { HttpResponse, http } from 'msw'
import { setupServer } from 'msw/node'
import { answerRequest, type Responder } from './wire.ts'

// Nothing listens here. MSW answers every request to this origin before a connection is made.
export const ORIGIN = 'http://127.0.0.1:47474'

const responders = new Map<string, Responder>()
let served = 0
let server: ReturnType<typeof setupServer> | undefined

const handler = http.all<{ id: string }>(`${ORIGIN}/:id/*`, async ({ request, params }) => {
  const respond = responders.get(params.id)
  if (!respond) return HttpResponse.json({ message: 'This scripted model has been closed.' }, { status: 404 })
  return answerRequest(respond, request)
})

/** MSW patches the whole process, so all models share one server, which runs while any of them is open. */
export function serve(respond: Responder): { readonly endpoint: string; close(): void } {
  const id = `scripted-${++served}`
  responders.set(id, respond)
  if (!server) {
    server = setupServer(handler)
    // Handlers under test may call services of their own.
    server.listen({ onUnhandledFrame: 'bypass' })
  }
  return {
    endpoint: `${ORIGIN}/${id}`,
    close() {
      if (!responders.delete(id) || responders.size > 0) return
      server?.close()
      server = undefined
    },
  }
}
