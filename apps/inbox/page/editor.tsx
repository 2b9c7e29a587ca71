import type { CallReport } from '@reins/core'
import { type ReactNode, useId } from 'react'
import { type EditProblem, nameOf } from '../src/shared/edit-check.ts'
import { changesBetween } from '../src/shared/fields.ts'
import { changeLine } from '../src/shared/story.ts'
import { clip, prettyJson } from '../src/shared/text.ts'
import { type EditDraft, type FormField, formFields, type ReadEdit, textOf } from './edit-draft.ts'
import { Text, Words } from './text.tsx'

const MAX_CHANGES = 50

interface InputProps {
  readonly field: FormField
  readonly text: string
  readonly problems: readonly EditProblem[]
  onChange(text: string): void
}

function Problems({ id, problems }: { id?: string; problems: readonly EditProblem[] }): ReactNode {
  return (
    <div id={id} className="problems" aria-live="polite">
      {problems.slice(0, 10).map(({ message }) => (
        <p key={message}>
          <Text>{clip(message, 400)}</Text>
        </p>
      ))}
    </div>
  )
}

function Input({ field, text, problems, onChange }: InputProps): ReactNode {
  const { kind, keys, shape, isRequired } = field
  const id = useId()
  const control = {
    id,
    value: text,
    'aria-invalid': problems.length > 0,
    'aria-describedby': `${id}-problems`,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  }
  const original = textOf(field)
  const isLong = kind === 'json' || original.length > 80 || /[\r\n]/.test(original)
  const notes = [
    !isRequired &&
      (shape.default === undefined ? 'Optional.' : `Left empty, it is ${clip(prettyJson(shape.default), 80)}.`),
    kind === 'json' && 'As JSON.',
    shape.description && clip(shape.description, 200),
  ]
  return (
    <div className="input">
      <label htmlFor={id}>
        <Text>{nameOf(keys)}</Text>
      </label>
      {kind === 'choice' ? (
        <select {...control}>
          {(!isRequired || shape.isNullable || original === '') && <option value="">(none)</option>}
          {shape.choices
            ?.filter((choice) => choice !== null)
            .map((choice) => (
              <option key={JSON.stringify(choice)} value={JSON.stringify(choice)}>
                {prettyJson(choice)}
              </option>
            ))}
        </select>
      ) : isLong ? (
        <textarea
          {...control}
          dir={kind === 'json' ? 'ltr' : 'auto'}
          rows={Math.min(original.split('\n').length + 1, 6)}
          spellCheck={false}
        />
      ) : (
        <input {...control} dir="auto" autoComplete="off" autoCapitalize="off" />
      )}
      <Problems id={`${id}-problems`} problems={problems} />
      <small>
        <Text>{notes.filter(Boolean).join(' ')}</Text>
      </small>
    </div>
  )
}

interface Props {
  readonly report: CallReport
  readonly draft: EditDraft
  readonly read: ReadEdit
  onChange(draft: EditDraft): void
}

export function Editor({ report, draft, read: { input, problems }, onChange }: Props): ReactNode {
  const { base, typed, json } = draft
  const form = formFields(report, base)
  const fields = json === undefined ? form : []
  const isAbout = ({ keys }: FormField, problem: EditProblem): boolean =>
    keys.every((key, i) => problem.keys[i] === key)
  const changes = input ? changesBetween(report.approval.toolUse.input, input) : []
  function toggle(): void {
    if (input) onChange({ base: input, typed: {}, json: json === undefined ? prettyJson(input) : undefined })
  }
  return (
    <div className="editor">
      {fields.map((field) => (
        <Input
          key={field.id}
          field={field}
          text={typed[field.id] ?? textOf(field)}
          problems={problems.filter((problem) => isAbout(field, problem))}
          onChange={(text) => onChange({ ...draft, typed: { ...typed, [field.id]: text } })}
        />
      ))}
      {json !== undefined && (
        <label>
          Arguments as JSON
          <textarea
            rows={8}
            spellCheck={false}
            value={json}
            aria-invalid={problems.length > 0}
            onChange={(e) => onChange({ ...draft, json: e.target.value })}
          />
        </label>
      )}
      <Problems problems={problems.filter((problem) => !fields.some((field) => isAbout(field, problem)))} />
      <div className="changes">
        {changes.slice(0, MAX_CHANGES).map((change) => (
          <p key={change.path}>
            <Words>{changeLine(change)}</Words>
          </p>
        ))}
        {changes.length > MAX_CHANGES && <p>and {changes.length - MAX_CHANGES} more</p>}
        {report.inputSchema === undefined && (
          <p className="faint">No schema came with this call, so an edit is checked only when the call resumes.</p>
        )}
      </div>
      {form.length > 0 && (
        <button type="button" className="quiet" aria-disabled={!input} onClick={toggle}>
          {json === undefined ? 'Edit as JSON' : 'Edit in a form'}
        </button>
      )}
    </div>
  )
}
