// How a Transform changes a tool's arguments.
import { ReinsError } from '../api/errors.ts'
import type { ToolUse } from '../api/values.ts'
import { changedPaths, copyArguments, isPlain, same } from '../json.ts'
import type { Evaluation } from './evaluation.ts'
import type { HandlerEvent } from './event.ts'

export interface Edit {
  /** Throws if the edit is not allowed. Gives the changed paths, where there are any to give. */
  keep(): string[] | undefined
  discard(): void
}

export function editArguments(evaluation: Evaluation, event: HandlerEvent, index: number): Edit {
  const { name, toolUseId, input } = evaluation.toolUse as ToolUse
  const before = Object.isFrozen(input) ? input : copyArguments(input)
  event.toolUse = { name, toolUseId, input: copyArguments(input) }
  return {
    keep() {
      const edited = event.toolUse
      if (edited?.name !== name || edited.toolUseId !== toolUseId) {
        throw new ReinsError('invalid_action', "A Transform cannot change the tool's name or toolUseId.")
      }
      if (isPlain(before) && !isPlain(edited.input)) {
        throw new ReinsError('invalid_action', 'A Transform must leave toolUse.input an object.')
      }
      if (!same(input, before)) {
        throw new ReinsError(
          'invalid_action',
          'A Transform must edit `event.toolUse.input` itself, not a reference taken earlier.',
        )
      }
      const changed = changedPaths(before, edited.input)
      if (changed.length > 0) evaluation.guard(() => evaluation.changeInput(edited.input, index))
      return changed
    },
    discard() {
      if (!same(input, before)) evaluation.changeInput(before, evaluation.changedAt)
    },
  }
}
