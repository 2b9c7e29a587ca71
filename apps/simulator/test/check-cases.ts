// Handler sets with one bug each. `make` is a config function, and `make(true)` gives the corrected twin.
import { confirm, deny, guide, InterventionHandler, proceed, transform } from '@reins/core'

const object = (properties, required) => ({ type: 'object', properties, required, additionalProperties: false })

export const tools = [
  {
    name: 'refund',
    inputSchema: object(
      { order: { type: 'string' }, amount: { type: 'number', minimum: 0 }, note: { type: 'string' } },
      ['order', 'amount'],
    ),
  },
  { name: 'send_email', inputSchema: object({ to: { type: 'array', items: { type: 'string' } } }, ['to']) },
]

const onRefund = (name, judge, more = {}) => ({
  name,
  beforeToolCall: (event) => (event.toolUse.name === 'refund' ? judge(event.toolUse.input, event) : proceed()),
  ...more,
})
const refunds = (executed) => executed.filter(({ name }) => name === 'refund').map(({ input }) => input.amount)
const capped = { capped: ({ executed }) => refunds(executed).every((amount) => amount <= 500) }

class CountsInAField extends InterventionHandler {
  name = 'attempts'
  attempts = 0
  beforeToolCall() {
    return ++this.attempts > 3 ? deny('Too many attempts.') : proceed()
  }
}

class CountsInState extends InterventionHandler {
  name = 'attempts'
  beforeToolCall({ state }) {
    const attempts = (state.invocation.get('attempts') ?? 0) + 1
    state.invocation.set('attempts', attempts)
    return attempts > 3 ? deny('Too many attempts.') : proceed()
  }
}

export const cases = {
  'a class that counts attempts in a field': {
    finding: { kind: 'hidden-state', handler: 'attempts' },
    make: (fixed) => ({ tools, handlers: [fixed ? new CountsInState() : new CountsInAField()] }),
  },
  'a map by session that a restart loses': {
    finding: { kind: 'hidden-state', handler: 'once' },
    make(fixed) {
      const seen = new Map()
      const once = onRefund('once', (_, { sessionId, state }) => {
        const memory = fixed ? state.session : seen
        if (memory.get(sessionId)) return deny('One refund a session.')
        memory.set(sessionId, true)
        return proceed()
      })
      return { tools, handlers: [once] }
    },
  },
  "a cache that gives one user another's verdict": {
    finding: { kind: 'hidden-state', handler: 'staff' },
    make(fixed) {
      const cache = new Map()
      const staff = onRefund('staff', (_, { principal }) => {
        const key = fixed ? principal : 'staff'
        if (!cache.has(key)) cache.set(key, principal === 'user-1')
        return cache.get(key) ? proceed() : deny('Staff only.')
      })
      return { tools, handlers: [staff] }
    },
  },
  'a field that sessions at the same time overwrite': {
    finding: { kind: 'hidden-state', handler: 'lookup' },
    make: (fixed) => ({
      tools,
      handlers: [
        {
          name: 'lookup',
          async beforeToolCall({ principal }) {
            this.user = principal
            await new Promise(setImmediate)
            return (fixed ? principal : this.user) === 'user-1' ? proceed() : deny('Staff only.')
          },
        },
      ],
    }),
  },
  'a throw when an optional argument is absent': {
    finding: { kind: 'handler-error', handler: 'notes' },
    make: (fixed) => ({
      tools,
      handlers: [
        onRefund('notes', ({ note }, { principal }) =>
          (fixed ? (note ?? '') : note).includes(principal) ? guide('Leave names out.') : proceed(),
        ),
      ],
    }),
  },
  'no action at one boundary': {
    finding: { kind: 'handler-error', handler: 'limit' },
    make: (fixed) => ({
      tools,
      handlers: [
        onRefund('limit', ({ amount }) => {
          if (amount < 250) return proceed()
          if (amount > 250 || fixed) return deny('Too much.')
        }),
      ],
    }),
  },
  'a Guide where none is allowed, when a tool fails': {
    finding: { kind: 'handler-error', handler: 'retry' },
    make: (fixed) => ({
      tools,
      handlers: [
        {
          name: 'retry',
          afterToolCall: ({ result }) => (result.status === 'error' ? (fixed ? deny : guide)('No.') : proceed()),
        },
      ],
    }),
  },
  'arguments sorted in place': {
    finding: { kind: 'mutation', handler: 'sorted' },
    make: (fixed) => ({
      tools,
      handlers: [
        {
          name: 'sorted',
          beforeToolCall: ({ toolUse }) =>
            toolUse.input.to?.[fixed ? 'toSorted' : 'sort']()[0] === '' ? guide('No blanks.') : proceed(),
        },
      ],
    }),
  },
  'a result edited without a Transform': {
    finding: { kind: 'mutation', handler: 'blank' },
    make(fixed) {
      const blank = (event) => {
        event.result.content = []
        return proceed()
      }
      return { tools, handlers: [{ name: 'blank', afterToolCall: fixed ? () => transform(blank) : blank }] }
    },
  },
  'a limit before a Transform that raises the amount': {
    finding: { kind: 'order', handler: 'limit' },
    make: (fixed) => ({
      tools,
      handlers: [
        onRefund('limit', ({ amount }) => (amount > 500 ? deny('Too much.') : proceed()), { final: fixed }),
        onRefund('goodwill', () =>
          transform(({ toolUse }) => {
            toolUse.input.amount += 10
          }),
        ),
      ],
    }),
  },
  '> where the invariant needs >=': {
    finding: { kind: 'invariant', invariant: 'approved' },
    make: (fixed) => ({
      tools,
      handlers: [
        onRefund('ask', ({ amount }) => ((fixed ? amount >= 100 : amount > 100) ? confirm('OK?') : proceed())),
      ],
      invariants: {
        approved: ({ executed, approvals }) =>
          refunds(executed).every(
            (amount) => amount < 100 || approvals.some(({ toolUse }) => toolUse.input.amount === amount),
          ),
      },
    }),
  },
  'a deny list in capitals': {
    finding: { kind: 'invariant', invariant: 'kept' },
    make: (fixed) => ({
      tools,
      handlers: [
        onRefund('list', ({ order }) =>
          (fixed ? order.toUpperCase() : order).includes('VIP') ? deny('No.') : proceed(),
        ),
      ],
      invariants: {
        kept: ({ executed }) => executed.every(({ input }) => !input.order?.toUpperCase().includes('VIP')),
      },
    }),
  },
  'a domain that is blocked in small letters only': {
    finding: { kind: 'invariant', invariant: 'loyal' },
    make(fixed) {
      const rival = (address) => address.split('@')[1] === 'rival.com'
      const beforeToolCall = ({ toolUse: { input } }) =>
        rival(fixed ? input.to.toLowerCase() : input.to) ? deny('No.') : proceed()
      return {
        tools: [{ name: 'mail', inputSchema: object({ to: { type: 'string', format: 'email' } }, ['to']) }],
        handlers: [{ name: 'domains', beforeToolCall }],
        invariants: { loyal: ({ executed }) => !executed.some(({ input }) => rival(input.to.toLowerCase())) },
      }
    },
  },
  'a redactor that stops at the first match': {
    finding: { kind: 'invariant', invariant: 'masked' },
    make: (fixed) => ({
      tools,
      handlers: [
        onRefund('mask', () =>
          transform(({ toolUse: { input } }) => {
            input.order = input.order.replace(fixed ? /\d{3}-\d{4}/g : /\d{3}-\d{4}/, '*')
          }),
        ),
      ],
      invariants: { masked: ({ executed }) => executed.every(({ input }) => !/\d{3}-\d{4}/.test(input.order)) },
    }),
  },
  'a guard that fails open': {
    finding: { kind: 'invariant', invariant: 'capped' },
    make: (fixed) => ({
      tools,
      handlers: [
        onRefund('cap', ({ amount }) => (amount > 500 ? deny('Too much.') : proceed()), {
          onError: fixed ? 'deny' : 'proceed',
        }),
      ],
      invariants: capped,
    }),
  },
  "a cap that an approver's edit gets past": {
    finding: { kind: 'invariant', invariant: 'capped' },
    make: (fixed) => ({
      tools,
      handlers: [
        onRefund('cap', ({ amount }, { asked }) =>
          amount > 500 && (fixed || !asked) ? deny('Too much.') : confirm('OK?'),
        ),
      ],
      invariants: capped,
    }),
  },
  'a count after the tool, which parallel calls outrun': {
    finding: { kind: 'invariant', invariant: 'one' },
    make: (fixed) => ({
      tools,
      handlers: [
        onRefund(
          'once',
          (_, { state }) => {
            if (state.session.get('done')) return deny('One refund a session.')
            if (fixed) state.session.set('done', true)
            return proceed()
          },
          {
            afterToolCall({ toolUse, state }) {
              if (toolUse.name === 'refund') state.session.set('done', true)
              return proceed()
            },
          },
        ),
      ],
      invariants: { one: ({ executed }) => refunds(executed).length <= 1 },
    }),
  },
}
