// What a guard does with a call that breaks its rule: it denies, guides, or asks a person.
import {
  type Awaitable,
  type BeforeToolCallEvent,
  type Confirm,
  confirm,
  type Deny,
  deny,
  type Guide,
  guide,
  type Proceed,
  proceed,
  type ToolInput,
} from '@reins/core'
import { ASK, type Ask, readAsk } from '../human/ask.ts'
import { readTerms, TERMS, type TermsOptions } from '../human/terms.ts'
import { refuse } from '../options.ts'

/** These apply only where the guard asks. */
export interface AskingOptions<Input = ToolInput> extends TermsOptions<Input> {
  /** Gets the answer in the terminal or from a function. Without it the call pauses. */
  readonly ask?: Ask
}

export const ASKING = { ask: ASK, ...TERMS }

/** `problem` is one or more sentences, or nothing if the call keeps the rule. */
type Respond<Input> = (
  event: BeforeToolCallEvent<Input>,
  problem: string | undefined,
) => Awaitable<Proceed | Deny | Guide | Confirm>

export function readOtherwise<Input>(
  owner: string,
  otherwise: 'deny' | 'guide' | 'ask',
  options: AskingOptions<Input>,
): Respond<Input> {
  if (otherwise !== 'ask') {
    const idle = Object.keys(ASKING).find((option) => Reflect.get(options, option) !== undefined)
    if (idle) refuse(owner, `${idle} has no effect without otherwise: "ask"`)
    const objectTo = otherwise === 'deny' ? deny : guide
    return (_, problem) => (problem === undefined ? proceed() : objectTo(problem))
  }
  const ask = readAsk(options.ask)
  const termsOf = readTerms(owner, options, { ask })
  return async (event, problem) => {
    // A question once asked is repeated, since its Confirm carries who must answer.
    if (problem === undefined && !event.asked) return proceed()
    const question = `Approve ${JSON.stringify(event.toolUse.name)}?`
    return confirm(problem === undefined ? question : `${problem} ${question}`, { ask, ...(await termsOf(event)) })
  }
}
