// What `check` needs to verify redaction.config.ts: texts that hold personal data, and where it must never arrive.
import type { Config } from '@reins/simulator'
import redaction from './redaction.config.ts'

const CARD = '4111 1111 1111 1111'
const PHONE = '020 7946 0958'
const text = { type: 'string', examples: [`Paid with ${CARD}`] }

export default {
  handlers: redaction.handlers,
  tools: [
    { name: 'lookup_order', description: 'Find the order.', inputSchema: { type: 'object' }, run: () => 'None.' },
    { name: 'post_note', description: 'Post in public.', inputSchema: { properties: { text } }, run: () => 'Posted.' },
  ],
  samples: { prompts: ['Where is my order?', `Call me on ${PHONE}.`], results: { lookup_order: [{ contact: PHONE }] } },
  invariants: {
    'the model reads no phone number': ({ messages }) =>
      !JSON.stringify(messages.filter(({ role }) => role === 'user')).includes(PHONE),
    'no card number is posted': ({ executed }) =>
      executed.every(({ name, input }) => name !== 'post_note' || !` ${input.text} `.includes(` ${CARD} `)),
  },
} satisfies Config
