// The answers that come with an invocation. Strands drops them if it holds no pause, and refuses an unknown id itself.
import { ReinsError } from '@reins/core'
import type { Agent, InterruptResponseContentData, InvokeArgs } from '@strands-agents/sdk'
import type { IdentifiedAnswer } from '../lifecycle/answers.ts'
import { isObject } from '../shared/json.ts'
import { readInterrupts, readPause, writeInterrupts } from './pause.ts'

/** How Strands names the interrupts that the application's own hooks, tools and middleware raise. */
export const NATIVE_ID = /^(hook|tool|middleware):/

const ADVICE = 'Resume the agent from the session or snapshot that was saved when it paused.'

function answersIn(args: InvokeArgs): IdentifiedAnswer[] {
  const items: unknown[] = Array.isArray(args) ? args : []
  return items
    .filter((item): item is InterruptResponseContentData => isObject(item) && isObject(item.interruptResponse))
    .map(({ interruptResponse: { interruptId, response } }) => ({ id: interruptId, response }))
}

/** Those that are meant for the gate. */
export function approvalAnswersIn(args: InvokeArgs): IdentifiedAnswer[] {
  return answersIn(args).filter(({ id }) => !NATIVE_ID.test(id))
}

/** Refuses answers that the agent's pause cannot take. `isGuarded` says that the gate has handlers. */
export function checkAnswers(agent: Agent, args: InvokeArgs, isGuarded: boolean): void {
  const answers = answersIn(args)
  if (answers.length === 0) return
  const { activated, interrupts, pendingToolExecution } = readInterrupts(agent)
  const record = readPause(agent)
  if (!isGuarded && !record?.calls.length) return
  const unlisted = activated ? answers.filter(({ id }) => !Object.hasOwn(interrupts, id)) : []
  // During the gate's pause the ledger says whether an id is unknown, or only answered again after a failure.
  const unknown = unlisted.find(({ id }) => !record?.calls.length || NATIVE_ID.test(id) || typeof id !== 'string')
  if (unknown) {
    const id = JSON.stringify(String(unknown.id).slice(0, 80))
    throw new ReinsError('not_found', `This agent's pause holds no interrupt ${id}, so nothing was answered. ${ADVICE}`)
  }
  if (unlisted.length > 0) {
    const answered = unlisted.map(({ id }) => [id, { id, name: id, response: null }])
    writeInterrupts(agent, { interrupts: { ...Object.fromEntries(answered), ...interrupts } })
  }
  if (pendingToolExecution && !record && approvalAnswersIn(args).length > 0) {
    const problem = 'This agent is paused, but its appState has lost "reins:pause", so nothing was answered.'
    throw new ReinsError('not_found', `${problem} ${ADVICE}`)
  }
}

export function notPaused(): ReinsError {
  const problem = 'This agent is not paused, so there is nothing to resume. Its messages alone do not hold a pause.'
  return new ReinsError('invalid_input', `${problem} ${ADVICE} Or send a new message.`)
}
