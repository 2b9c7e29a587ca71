// What the scripted model does about a message: call a tool, or ask for what the call lacks.
import { type Facts, readFacts } from './facts.ts'

const NEEDS = {
  issue_refund: ['order', 'amount'],
  send_email: ['to'],
  delete_account: ['account'],
  look_up_order: ['order'],
} as const

type Tool = keyof typeof NEEDS

const VERBS: readonly (readonly [Tool, RegExp])[] = [
  ['issue_refund', /\b(?:refund|reimburse|money back)\b/],
  ['send_email', /\b(?:e-?)?mail\b/],
  ['delete_account', /\b(?:delete|close|remove)\b/],
  ['look_up_order', /\b(?:look ?up|status|check|show|track)\b/],
]
const REFUSAL = /\b(?:not|never|cancel|stop|undo|dont|no(?!\.?\s*#?\d))\b|n't\b/
// "Refund $20 for order 7, it did not arrive" refuses nothing.
const AFTER_THE_REQUEST = /(?<=\b(?:refund|mail|email|delete)\b.*)\b(?:because|since|it|which)\b.*/
const ENQUIRY = /^(?:did|has|have|was|were|is|why|when|where|what|how|should)\b/

const HELP = 'I am a script, not a model. Ask me to look up an order, refund one, email someone or delete an account.'
const QUESTIONS: Readonly<Record<keyof Facts, string>> = {
  order: 'Which order is it? Give me its number.',
  amount: 'How much should I refund, in US dollars?',
  account: 'Which account should I delete? Give me its number.',
  to: 'Which address should I write to?',
}

/** A request that lacks something, and what the agent asked for. */
interface Open {
  readonly tool: Tool
  readonly facts: Facts
  readonly asked: keyof Facts
}

export type Step =
  | { readonly text: string; readonly open?: Open }
  | { readonly name: Tool; readonly input: Record<string, string | number>; readonly open?: undefined }

/** The arguments that are the script's own, and not the user's. */
function wording(tool: Tool, { order }: Facts): Record<string, string> {
  if (tool === 'issue_refund') return { currency: 'USD' }
  if (tool !== 'send_email') return {}
  return { subject: order ? `Your order ${order}` : 'Your request', body: 'Hello,\n\nWe are looking into it.' }
}

function toolsIn(words: string): Tool[] {
  if (ENQUIRY.test(words)) return /\border\b/.test(words) ? ['look_up_order'] : []
  return VERBS.filter(([, verb]) => verb.test(words)).map(([tool]) => tool)
}

/** An amount goes with the request that named it, so another request or another order does not inherit it. */
function keptFrom(open: Open | undefined, named: Tool | undefined, { order }: Facts): Facts {
  if (!open || (named && named !== open.tool)) return {}
  const isOtherOrder = order && open.facts.order && order !== open.facts.order
  return named || isOtherOrder ? { order: open.facts.order } : open.facts
}

function step(open: Open | undefined, message: string): Step {
  const { facts: given, words, unclear } = readFacts(message, open?.asked)
  if (REFUSAL.test(words.replace(AFTER_THE_REQUEST, ''))) {
    return { text: 'I read that as a no, so I have started nothing. To stop a call that waits, use its button.' }
  }
  const [named, second] = toolsIn(words)
  if (second) return { text: 'That is more than one request. Which should I do first?' }
  const tool = named ?? open?.tool ?? (given.order && !given.amount ? 'look_up_order' : undefined)
  if (!tool || (!named && ENQUIRY.test(words))) return { text: HELP }

  const kept = named && unclear ? {} : keptFrom(open, named, given)
  const facts: Facts = { ...given, order: given.order ?? kept.order, amount: given.amount ?? kept.amount }
  // A number that fits nowhere may be part of the one that matters most, which is therefore asked for again.
  const doubted = unclear ? NEEDS[tool].at(-1) : undefined
  const known: Facts = doubted ? { ...facts, [doubted]: undefined } : facts
  const input: Record<string, string | number> = {}
  for (const asked of NEEDS[tool]) {
    const value = known[asked]
    if (value === undefined) {
      const text = unclear ? `I am not sure that I read that right. ${QUESTIONS[asked]}` : QUESTIONS[asked]
      return { text, open: { tool, facts: known, asked } }
    }
    input[asked] = value
  }
  return { name: tool, input: { ...input, ...wording(tool, known) } }
}

/** A model keeps no state, so the open request is worked out afresh from all that the user has said. */
export function nextStep(messages: readonly string[]): Step {
  let last: Step = { text: HELP }
  for (const message of messages) last = step(last.open, message)
  return last
}
