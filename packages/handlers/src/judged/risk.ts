import type { ClassifierResult, HumanInTheLoopClassifier } from '../human/classifier.ts'
import { checkOptions, TEXT } from '../options.ts'
import { askJudge } from './verdict.ts'

const DEFAULT_RULE =
  'Ask before anything that is hard to undo or that reaches other people: deleting or overwriting data, moving money, ' +
  'sending messages, changing access or settings, running commands with side effects, or exposing private data. ' +
  'Reading and searching need no approval.'

/**
 * A classifier for `HumanInTheLoop` that asks the run's judge whether a call needs a person under `rule`. The judge
 * reads the tool's name, description and arguments, marked as untrusted. It has failed unless its whole reply is one
 * JSON object, or if it would have to read over 100,000 characters.
 */
export function riskClassifier(options: { readonly rule?: string } = {}): HumanInTheLoopClassifier {
  checkOptions('riskClassifier', options, { rule: TEXT })
  const task = [
    "You decide whether a person must approve an AI agent's tool call before it runs. The operator's rule is:",
    options.rule ?? DEFAULT_RULE,
    'When in doubt, a person is needed. Answer {"reason": "one short sentence", "requiresHumanInTheLoop": true or false}.',
  ].join('\n\n')
  return async (event) => {
    const { name, input } = event.toolUse
    const description = event.tools?.find((tool) => tool.name === name)?.description
    // HumanInTheLoop checks the shape of whatever a classifier returns.
    return (await askJudge(event, task, { tool: name, description, arguments: input })) as unknown as ClassifierResult
  }
}
