// Whose count a call goes to.
import { type Awaitable, type BeforeToolCallEvent, type Deny, deny, type StateScope, type ToolInput } from '@reins/core'
import { isFunction, isRecord, type Rule } from '../options.ts'
import type { Scope } from './guard.ts'

/** Text or a number. A call for which the function gives anything else is denied. */
export type KeyFunction<Input = ToolInput> = (event: BeforeToolCallEvent<Input>) => Awaitable<unknown>

/** Whose count a call goes to. A principal goes by its text or `id`, trimmed and without letter case. */
export type Per<Input = ToolInput> = Scope | 'principal' | KeyFunction<Input>

export const PER: Rule = [
  (value) => ['invocation', 'session', 'principal'].includes(value as string) || isFunction(value),
  '"invocation", "session", "principal" or a function that gives a key',
]

export const isScope = (per: unknown): per is Scope => per === 'invocation' || per === 'session'

/** What follows "per" in a message, and stands in the guard's default name. */
export const perName = <Input>(per: Per<Input>): string => (typeof per === 'string' ? per : 'key')

/** 17 and "17" are one key. */
export function keyText(value: unknown): string | undefined {
  const isKey = (typeof value === 'string' && value.trim() !== '') || Number.isFinite(value)
  return isKey ? String(value) : undefined
}

/** For what a person or a model types, where another spelling must not start afresh. */
export const looseKeyText = (value: unknown): string | undefined =>
  keyText(value)?.normalize('NFKC').trim().toLowerCase()

/** A scope whose writes commit only if the call starts, or nothing if the call has no key. */
export async function startedScope<Input>(
  event: BeforeToolCallEvent<Input>,
  per: Per<Input>,
): Promise<StateScope | undefined> {
  if (isScope(per)) return event.state.shared(per, { within: per })
  const { principal } = event
  const key =
    per === 'principal' ? looseKeyText(isRecord(principal) ? principal.id : principal) : keyText(await per(event))
  return key === undefined ? undefined : event.state.shared(key)
}

export function denyUncountable<Input>(tool: string, per: Per<Input>): Deny {
  const lacks = per === 'principal' ? 'no principal with an id' : 'no key'
  return deny(`${tool} is limited per ${perName(per)}, and this call has ${lacks}.`)
}
