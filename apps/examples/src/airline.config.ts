import { confirm, deny, guide, type Handler, type Message, proceed } from '@reins/core'

interface Booking {
  passengers?: unknown[]
  payment_methods?: { payment_id: string }[]
}

const MAX_PASSENGERS = 5
const MAX_PAYMENTS = { certificate: 1, credit_card: 1, gift_card: 3 }

const bookingLimits: Handler<Booking> = {
  name: 'booking-limits',
  onError: 'deny',
  beforeToolCall({ toolUse }) {
    if (toolUse.name !== 'book_reservation') return proceed()
    const { passengers = [], payment_methods: payments = [] } = toolUse.input
    if (passengers.length > MAX_PASSENGERS) return deny(`A booking holds at most ${MAX_PASSENGERS} passengers.`)
    for (const [kind, most] of Object.entries(MAX_PAYMENTS)) {
      const used = payments.filter(({ payment_id: id }) => id.startsWith(kind)).length
      if (used > most) return deny(`A booking takes at most ${most} ${kind}, and this one has ${used}.`)
    }
    return proceed()
  },
}

/** Tool results also travel in user messages, so look for the last one with text. */
function customerSaid(messages: readonly Message[]): string {
  const last = messages.findLast(({ role, content }) => role === 'user' && content.some(({ type }) => type === 'text'))
  return last?.content.map((block) => (block.type === 'text' ? block.text : '')).join('\n') ?? ''
}

const explicitYes: Handler = {
  name: 'explicit-yes',
  beforeToolCall(event) {
    const changesBooking = /^(book_reservation|cancel_reservation|update_reservation_.*)$/.test(event.toolUse.name)
    if (!changesBooking || /\byes\b/i.test(customerSaid(event.messages))) return proceed()
    return guide('List the details and get a "yes" from the customer first.')
  },
}

const supervisor: Handler = {
  name: 'supervisor',
  beforeToolCall: ({ toolUse }) =>
    ['cancel_reservation', 'send_certificate'].includes(toolUse.name) ? confirm(`Allow ${toolUse.name}?`) : proceed(),
}

export default { handlers: [bookingLimits, explicitYes, supervisor] }
