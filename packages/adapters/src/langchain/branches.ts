// Agents that serve one step of a parent graph answer the same user message, so none may cancel another's calls.
// The ledger knows only invocation ids, so the step is part of the id.
import { randomUUID } from 'node:crypto'
import { outerStep } from './graph.ts'

const stepOf = (invocationId: string): string | undefined => invocationId.split('@')[1]

export function newInvocationId(): string {
  const step = outerStep()
  return step === undefined ? randomUUID() : `${randomUUID()}@${step}`
}

export function areBranches(one: string, other: string): boolean {
  return stepOf(one) !== undefined && stepOf(one) === stepOf(other)
}
