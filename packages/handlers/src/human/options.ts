import type { ConfirmOptions, OnError } from '@reins/core'
import { BOOLEAN, checkOptions, FUNCTION, isFunction, type Rule, refuse, TEXT, TIMEOUT } from '../options.ts'
import { ASK, type Ask } from './ask.ts'
import type { HumanInTheLoopClassifier } from './classifier.ts'
import { TERMS, type TermsOptions } from './terms.ts'

export interface HumanInTheLoopConfig extends TermsOptions {
  /**
   * Tools that run unasked: names, `*` and globs. An entry after `!` always asks, and is never trusted. Globs are
   * picomatch's, except that `*` also matches dots and slashes. Only entries after `!` ignore letter case.
   */
  readonly allowedTools?: readonly string[]
  /**
   * Decides for the tools that `allowedTools` and trust leave open; `true` is `riskClassifier()`. If it fails, a person
   * is asked. A failure also raises `REINS_CLASSIFIER_FAILED`. It is consulted once for each set of a call's arguments,
   * and not again on resume.
   */
  readonly classifier?: HumanInTheLoopClassifier | boolean
  /** After this long the classifier has failed. The default is 30,000. Keep it below the gate's `timeoutMs`. */
  readonly classifierTimeoutMs?: number
  /**
   * Lets `t` or `trust` approve this call and later ones to its tool, for this session and principal. Trust is stored
   * when the approved call starts. Questions that were already asked still need their answers.
   */
  readonly enableTrust?: boolean
  /** How long trust lasts. By default it lasts until it is revoked. */
  readonly trustTtlMs?: number
  /** Replaces `true`, `y` and `yes`. */
  readonly evaluate?: ConfirmOptions['evaluate']
  /** Replaces `t` and `trust`. */
  readonly evaluateTrust?: ConfirmOptions['evaluate']
  /** Gets the answer in the terminal or from a function. Without it the call pauses. */
  readonly ask?: Ask
  /** Approvals and trust are stored under it. The default is Strands' own, `strands:human-in-the-loop`. */
  readonly name?: string
  readonly onError?: Exclude<OnError, 'proceed'>
}

const RULES: Readonly<Record<keyof HumanInTheLoopConfig, Rule>> = {
  allowedTools: [Array.isArray, 'an array of names and globs'],
  classifier: [
    (value) => typeof value === 'boolean' || isFunction(value),
    'true, or a function that returns { requiresHumanInTheLoop }',
  ],
  classifierTimeoutMs: TIMEOUT,
  enableTrust: BOOLEAN,
  trustTtlMs: [(value) => typeof value === 'number' && value > 0, 'a positive number of milliseconds'],
  evaluate: FUNCTION,
  evaluateTrust: FUNCTION,
  ask: ASK,
  ...TERMS,
  name: TEXT,
  onError: [
    (value) => value === 'throw' || value === 'deny',
    '"throw" or "deny", since "proceed" would skip the person',
  ],
}

export function checkConfig(config: HumanInTheLoopConfig): void {
  checkOptions('HumanInTheLoop', config, RULES)
  if (config.approvers && config.enableTrust) {
    refuse('HumanInTheLoop', 'approvers cannot be used with enableTrust, which would let later calls run without them')
  }
}
