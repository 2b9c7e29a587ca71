// The orders, amounts, accounts and addresses in a message. What could be read in two ways is left out.

export interface Facts {
  readonly order?: string
  readonly amount?: number
  readonly account?: string
  readonly to?: string
}

export interface Reading {
  readonly facts: Facts
  /** The message without its addresses, whose words are no requests. */
  readonly words: string
  /** It has a number that fits nowhere, or two values for one thing. */
  readonly unclear: boolean
}

const ADDRESS = /[^\s<>()",;:@]+@[\p{L}\d-]+(?:\.[\p{L}\d-]+)+/gu
// All that clings to the digits is taken with them, so that "2k" or "1.200,50" is refused whole and not read in part.
const NUMBER = String.raw`(?:-?\.?\d(?:[\w%]|-\w|[.,'/:]\d)*)`
const DOLLARS_FIRST = new RegExp(String.raw`(?<![a-z-])(?:us\$|\$|usd)\s*(${NUMBER})`, 'g')
const DOLLARS_LAST = /(?<![\w.,'-])(\d[\d.,]*)(?<![.,])\s*(?:\$|(?:usd|(?:us )?dollars?|bucks)\b)/g
const ID = String.raw`\s*(?:number|no\.?|id|is)?\s*[:#]?\s*(${NUMBER})`
const ORDER = new RegExp(String.raw`\border${ID}`, 'g')
const ACCOUNT = new RegExp(String.raw`\baccount${ID}`, 'g')
const HASHED = new RegExp(`#(${NUMBER})`, 'g')
// "For 200" is an amount, and "for 2 items" is not.
const PLAIN = new RegExp(
  String.raw`(?<=\b(?:refund|reimburse|of|for|on|amount|me|back):?\s+)(${NUMBER})` +
    String.raw`(?=[.,!?]*\s*$|,?\s+(?:for|on|to|from|back|please|thanks|because|§))`,
  'g',
)
const OTHER_UNIT =
  /[^\P{Sc}$]|%|\b(?:eur|euros?|gbp|pounds?|cad|aud|nzd|chf|jpy|yen|inr|rupees?|pesos?|cents?|percent|half|k|grand|hundred|thousand|million|billion|each|twice)\b/u

function dollars(typed = ''): number | undefined {
  if (!/^(?:\d{1,9}|[1-9]\d{0,2}(?:,\d{3}){1,2})(?:\.\d{1,2})?$/.test(typed)) return undefined
  return Number(typed.replaceAll(',', '')) || undefined
}

const id = (typed = ''): string | undefined => (/^\d+$/.test(typed) ? typed : undefined)
const only = (values: readonly string[]): string | undefined => (new Set(values).size === 1 ? values[0] : undefined)

/** `asked` is what the agent has just asked for, which a number by itself then stands for. */
export function readFacts(message: string, asked?: keyof Facts): Reading {
  const addresses = message.match(ADDRESS) ?? []
  const words = message.replace(ADDRESS, ' ').toLowerCase().replaceAll('’', "'").trim()
  let rest = words
  function take(pattern: RegExp): string[] {
    const found = [...rest.matchAll(pattern)].map((match) => match[1] ?? '')
    rest = rest.replace(pattern, '§')
    return found
  }

  const amounts = [...take(DOLLARS_FIRST), ...take(DOLLARS_LAST)]
  const accounts = take(ACCOUNT)
  const orders = [...take(ORDER), ...(asked === 'account' ? [] : take(HASHED))]
  if (asked && asked !== 'to') {
    const list = { amount: amounts, account: accounts, order: orders }[asked]
    list.push(...take(new RegExp(`^(?:it'?s |it is )?#?(${NUMBER})(?:,? please)?[.!]?$`, 'g')))
  }
  if (orders.length > 0 && amounts.length === 0) amounts.push(...take(PLAIN))
  if (amounts.length > 0 && orders.length === 0) orders.push(...take(PLAIN))

  const stray = /\d/.test(rest)
  const facts = {
    order: id(only(orders)),
    amount: OTHER_UNIT.test(rest) ? undefined : dollars(only(amounts)),
    account: id(only(accounts)),
    to: only(addresses),
  }
  const typed = [
    [orders, facts.order],
    [amounts, facts.amount],
    [accounts, facts.account],
    [addresses, facts.to],
  ] as const
  return { facts, words, unclear: stray || typed.some(([values, fact]) => values.length > 0 && fact === undefined) }
}
