import { createGate, type Store } from '@reins/core'
import { createInbox } from '@reins/inbox'
import { Hono } from 'hono'

/** Your own login. */
export type Login = (request: Request) => Promise<{ email: string; roles: string[] } | undefined>

export function backOffice(store: Store, login: Login): Hono {
  const inbox = createInbox({
    gate: createGate({ handlers: [], store }),
    basePath: '/inbox',
    hosts: ['office.example.com'],
    auditorRole: 'audit',
    async authenticate(request) {
      const user = await login(request)
      return user?.roles.includes('approver') ? { by: user.email, roles: user.roles } : undefined
    },
  })
  return new Hono().get('/', (c) => c.text('Back office')).all('/inbox/*', (c) => inbox(c.req.raw))
}
