import { confirm, type Handler, proceed } from '@reins/core'

export const refunds: Handler = {
  name: 'refunds',
  final: true,
  beforeToolCall({ toolUse }) {
    if (toolUse.name !== 'refund') return proceed()
    return Number(toolUse.input.amount) <= 100 ? proceed({ once: true }) : confirm('Refund over 100?')
  },
}
