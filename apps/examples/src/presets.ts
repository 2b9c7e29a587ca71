import { createGate } from '@reins/core'
import { resolveInterventions } from '@reins/handlers'

const handlers = await resolveInterventions(['judged/shop.cedar', 'ask'], {
  allowedTools: ['lookup_order'],
  cwd: import.meta.dirname,
})
export const gate = createGate({ handlers })
