import type { Answer, Approval, ToolInput } from '@reins/core'
import { type ReactNode, useRef, useState } from 'react'
import { isFreeForm, offersTrust } from '../src/describe.ts'
import { parseJson, prettyJson } from '../src/text.ts'
import { Arguments } from './arguments.tsx'
import { Decision, takeFocus, useKeys } from './controls.tsx'
import { Text } from './text.tsx'

interface Props {
  readonly approval: Approval
  readonly busy: boolean
  /** This person has said yes, and the call waits for others. */
  readonly voted: boolean
  submit(answer: Omit<Answer, 'by' | 'roles' | 'digest'>): void
}

function parse(text: string): { value?: Answer['response']; problem?: string } {
  try {
    return { value: parseJson(text) }
  } catch (error) {
    return { problem: (error as Error).message }
  }
}

function readEdit(text: string): { input?: ToolInput; problem?: string } {
  const { value, problem = 'The arguments must be a JSON object.' } = parse(text)
  return typeof value === 'object' && value && !Array.isArray(value) ? { input: value as ToolInput } : { problem }
}

export function AnswerForm({ approval, busy, voted, submit }: Props): ReactNode {
  const [mode, setMode] = useState<'choose' | 'reject' | 'edit' | 'trust'>('choose')
  const [reason, setReason] = useState('')
  const [draft, setDraft] = useState<string>()
  const [typed, setTyped] = useState('')
  const [asJson, setAsJson] = useState(false)
  const form = useRef<HTMLFieldSetElement>(null)
  const freeForm = isFreeForm(approval)
  const editable = approval.editable !== false && approval.questions.every(({ kind }) => kind !== 'tool')
  const response = freeForm ? (asJson ? parse(typed).value : typed || undefined) : true
  const reject = (): void => submit({ response: false, reason: reason.trim() || undefined })
  const back = (): void => {
    setMode('choose')
    form.current?.focus()
  }
  useKeys({
    a: () => form.current?.querySelector<HTMLElement>('.custom textarea, .primary')?.focus(),
    r: () => setMode('reject'),
    e: editable ? () => setMode('edit') : undefined,
  })

  const text = mode === 'edit' ? (draft ?? prettyJson(approval.toolUse.input)) : undefined
  const edit = text === undefined ? undefined : readEdit(text)
  const answering = mode === 'choose' || mode === 'edit'
  return (
    <fieldset
      className="actions"
      aria-label="Your answer"
      tabIndex={-1}
      ref={form}
      onKeyDown={({ key }) => key === 'Escape' && back()}
    >
      {approval.waitsFor && (
        <p role="status">
          {voted && <strong>You have approved. </strong>}
          It waits for <Text>{approval.waitsFor}</Text>.
        </p>
      )}
      {edit && approval.votes && (
        <p className="notice warn">An edit voids the approvals so far, and counts as the first of the new arguments.</p>
      )}
      {edit && (
        <div className="editor">
          <label>
            Arguments as JSON
            <textarea
              ref={takeFocus}
              rows={8}
              spellCheck={false}
              value={text}
              onChange={(e) => setDraft(e.target.value)}
            />
          </label>
          <div>
            <p>What will run, if the rules allow it</p>
            {edit.input ? (
              <Arguments input={edit.input} />
            ) : (
              <p className="notice bad">
                <Text>{edit.problem ?? ''}</Text>
              </p>
            )}
          </div>
        </div>
      )}
      {freeForm && answering && (
        <div className="custom">
          <label>
            Answer
            <textarea rows={2} value={typed} onChange={(e) => setTyped(e.target.value)} />
          </label>
          <label className="check">
            <input type="checkbox" checked={asJson} onChange={(e) => setAsJson(e.target.checked)} />
            Send as JSON{asJson && typed && response === undefined && ' (not valid yet)'}
          </label>
        </div>
      )}
      {mode === 'reject' && (
        <label>
          Reason, which the model will read (optional)
          <input
            ref={takeFocus}
            value={reason}
            onChange={(e) => setReason(e.target.value)}
            onKeyDown={(e) => e.key === 'Enter' && !e.repeat && !e.nativeEvent.isComposing && !busy && reject()}
          />
        </label>
      )}
      {mode === 'trust' && (
        <p className="notice warn" tabIndex={-1} ref={takeFocus}>
          Later calls to this tool in this session will run without asking, <strong>whatever their arguments</strong>.
          You can revoke that under Trust.
        </p>
      )}
      {mode !== 'reject' && (
        <p className="notice warn partial">Part of the arguments is behind “Show more”. An approval covers that too.</p>
      )}
      <div className="buttons" key={mode}>
        {answering && (
          <Decision
            className="primary"
            blocked={busy || response === undefined || edit?.problem !== undefined}
            onClick={() => response !== undefined && submit({ response, input: edit?.input })}
          >
            {freeForm ? 'Send answer' : edit ? 'Approve edited call' : voted ? 'Approve again' : 'Approve'}
          </Decision>
        )}
        {mode === 'reject' && (
          <Decision className="danger" blocked={busy} onClick={reject}>
            Reject call
          </Decision>
        )}
        {mode === 'trust' && (
          <Decision className="primary" blocked={busy} onClick={() => submit({ response: 'trust' })}>
            Approve and trust
          </Decision>
        )}
        {mode === 'choose' ? (
          <>
            <button type="button" className="wary" onClick={() => setMode('reject')}>
              Reject…
            </button>
            <span className="gap" />
            {editable && (
              <button type="button" onClick={() => setMode('edit')}>
                Edit…
              </button>
            )}
            {!freeForm && offersTrust(approval) && (
              <button type="button" onClick={() => setMode('trust')}>
                Trust…
              </button>
            )}
          </>
        ) : (
          <button type="button" onClick={back}>
            Cancel
          </button>
        )}
      </div>
    </fieldset>
  )
}
