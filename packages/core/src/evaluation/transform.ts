// Applies one Transform to a private copy. If it throws, the subject is as it was.
import type { Transform } from '../api/actions.ts'
import { ReinsError } from '../api/errors.ts'
import type { ToolInput, ToolUse } from '../api/values.ts'
import { isThenable } from '../async.ts'
import { changedPaths, same } from '../differences.ts'
import { copyArguments, isPlain } from '../json.ts'
import { withDeadline } from './deadline.ts'
import { fatalIfThrown, HandlerEvent, type Subject } from './event.ts'
import type { Scene } from './scene.ts'

interface Transformed {
  readonly subject: Subject
  /** For a tool call, the paths at which its arguments changed. */
  readonly changed?: string[]
}

function refuse(problem: string): never {
  throw new ReinsError('invalid_action', `A Transform ${problem}.`)
}

/** The call as handlers see it. They cannot assign to it, nor to its arguments if any handler is `final`. */
export function toolUseFor(scene: Scene, { name, toolUseId }: Omit<ToolUse, 'input'>, input: ToolInput): ToolUse {
  return Object.freeze({ name, toolUseId, input: scene.around.settings.frozen ? copyArguments(input, true) : input })
}

export async function applyTransform(
  scene: Scene,
  subject: Subject,
  event: HandlerEvent,
  transform: Transform<HandlerEvent>,
): Promise<Transformed> {
  const traces = HandlerEvent.tracesOf(event)
  const apply = async (): Promise<void> => {
    const applied = transform.apply(event)
    if (isThenable(applied)) await withDeadline(scene, applied)
  }
  const { draft } = subject
  if (draft) {
    const edit = fatalIfThrown(traces, () => draft.startEdit())
    traces.view = edit.view
    await apply()
    return { subject: { ...subject, draft: edit.finish() } }
  }

  const toolUse = subject.toolUse as ToolUse
  const { name, toolUseId, input } = toolUse
  const before = Object.isFrozen(input) ? input : fatalIfThrown(traces, () => copyArguments(input))
  event.toolUse = { name, toolUseId, input: fatalIfThrown(traces, () => copyArguments(input)) }
  let tampered: boolean
  try {
    await apply()
  } finally {
    tampered = !same(input, before)
    if (tampered) restore(input, before)
  }
  const edited = event.toolUse
  if (edited?.name !== name || edited.toolUseId !== toolUseId) refuse("cannot change the tool's name or toolUseId")
  if (isPlain(before) && !isPlain(edited.input)) refuse('must leave toolUse.input an object')
  if (tampered) refuse('must edit `event.toolUse.input` itself, not a reference taken earlier')
  const changed = changedPaths(before, edited.input)
  if (changed.length === 0) return { subject, changed }
  // A copy, since the handler may have kept hold of what it edited.
  const left = fatalIfThrown(traces, () => toolUseFor(scene, toolUse, copyArguments(edited.input)))
  return { subject: { toolUse: left }, changed }
}

/** Undoes an edit that went past the private copy, to the arguments that the host or an earlier handler left. */
function restore(input: ToolInput, before: ToolInput): void {
  for (const key of Object.keys(input)) delete input[key]
  Object.defineProperties(input, Object.getOwnPropertyDescriptors(before))
}
