import { createGate } from '@reins/core'
import { createInbox } from '@reins/inbox'

/** Mounted at this probe's route, where the check asks for the page and its files. */
export const handler = createInbox({
  gate: createGate({ handlers: [] }),
  basePath: '/inbox',
  authenticate: () => 'lead',
})
