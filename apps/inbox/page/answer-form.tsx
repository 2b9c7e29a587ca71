import type { Answer, CallReport } from '@reins/core'
import { type KeyboardEvent, type ReactNode, useMemo, useRef } from 'react'
import { flushSync } from 'react-dom'
import { isBlank, isFreeForm, offersTrust } from '../src/shared/describe.ts'
import { parseJson } from '../src/shared/text.ts'
import { type AnswerDraft, useAnswerDraft } from './answer-draft.ts'
import { PartlyShown } from './arguments.tsx'
import { Decision } from './controls.tsx'
import { readEdit, startEdit } from './edit-draft.ts'
import { Editor } from './editor.tsx'
import { useKeys } from './keys.ts'
import { useHasVoted } from './outcome.tsx'

interface Props {
  readonly report: CallReport
  readonly busy: boolean
  submit(answer: Omit<Answer, 'by' | 'roles' | 'digest'>): void
}

/** Nothing, while what is typed is no answer. */
function customResponse({ typed, asJson }: AnswerDraft): Answer['response'] | undefined {
  try {
    const response = asJson ? parseJson(typed) : typed
    return isBlank(response) ? undefined : response
  } catch {
    return undefined
  }
}

function CustomAnswer({
  draft,
  change,
}: {
  draft: AnswerDraft
  change(changes: Partial<AnswerDraft>): void
}): ReactNode {
  const { typed, asJson } = draft
  return (
    <div className="custom">
      <label>
        Answer
        <textarea dir="auto" rows={2} value={typed} onChange={(e) => change({ typed: e.target.value })} />
      </label>
      <label className="check">
        <input type="checkbox" checked={asJson} onChange={(e) => change({ asJson: e.target.checked })} />
        Send as JSON{asJson && typed && customResponse(draft) === undefined && ' (not valid yet)'}
      </label>
    </div>
  )
}

const isEnter = ({ key, repeat, nativeEvent }: KeyboardEvent): boolean =>
  key === 'Enter' && !repeat && !nativeEvent.isComposing

export function AnswerForm({ report, busy, submit }: Props): ReactNode {
  const { approval, may, needsViewer, whyNoEdit } = report
  const [draft, store] = useAnswerDraft(approval.id)
  const change = (changes: Partial<AnswerDraft>): void => store({ ...changes, sent: false })
  const form = useRef<HTMLFieldSetElement>(null)
  const focus = (selector: string): void =>
    (form.current?.querySelector<HTMLElement>(selector) ?? form.current)?.focus()
  const mode = may.answer || draft.mode === 'reject' ? draft.mode : 'choose'
  const freeForm = isFreeForm(approval)
  const hasVoted = useHasVoted(approval.votes)
  const mayApprove = may.answer && (needsViewer || !hasVoted)
  const mayEdit = may.answer && whyNoEdit === undefined

  const editDraft = useMemo(
    () => (mode === 'edit' ? (draft.edit ?? startEdit(report)) : undefined),
    [mode, draft.edit, report],
  )
  const edit = useMemo(() => editDraft && readEdit(report, editDraft), [report, editDraft])
  const response = mode === 'trust' ? 'trust' : freeForm ? customResponse(draft) : true
  const hasReason = mode === 'explain' || mode === 'edit' || mode === 'trust'

  /** The focus moves at once, so that the next key lands in the new field. */
  function enter(next: AnswerDraft['mode']): void {
    flushSync(() => change({ mode: next }))
    if (next === 'choose') form.current?.focus()
    else focus('.editor :is(input, select, textarea), .reason input')
  }
  function approve(): void {
    const reason = (hasReason && draft.whyYes.trim()) || undefined
    if (response !== undefined) submit({ response, input: edit?.input, reason })
  }
  const reject = (): void => submit({ response: false, reason: draft.whyNo.trim() || undefined })
  useKeys({
    a: () => focus('.custom textarea, .primary'),
    n: mayApprove && mode === 'choose' ? () => enter('explain') : undefined,
    r: () => enter('reject'),
    e: mayEdit ? () => enter('edit') : undefined,
  })

  const offer = (label: string, next: AnswerDraft['mode']): ReactNode => (
    <button type="button" className={next === 'reject' ? 'wary' : undefined} onClick={() => enter(next)}>
      {label}
    </button>
  )
  const yesLabel =
    mode === 'trust' ? 'Approve and trust' : freeForm ? 'Send answer' : edit ? 'Approve edited call' : 'Approve'
  return (
    <fieldset
      className="actions"
      aria-label="Your answer"
      tabIndex={-1}
      ref={form}
      onKeyDown={({ key }) => key === 'Escape' && enter('choose')}
    >
      {edit && approval.votes && (
        <p className="notice warn">An edit voids the approvals so far, and counts as the first of the new arguments.</p>
      )}
      {edit && editDraft && (
        <Editor report={report} draft={editDraft} read={edit} onChange={(next) => change({ edit: next })} />
      )}
      {freeForm && may.answer && mode !== 'reject' && <CustomAnswer draft={draft} change={change} />}
      {mode === 'trust' && (
        <p className="notice warn" role="status">
          Later calls to this tool in this session will run without asking, <strong>whatever their arguments</strong>.
          You can revoke that under Trust.
        </p>
      )}
      {hasReason && (
        <label className="reason">
          Reason, for the record (optional)
          <input
            dir="auto"
            value={draft.whyYes}
            onChange={(e) => change({ whyYes: e.target.value })}
            onKeyUp={(e) => isEnter(e) && focus('.primary')}
          />
        </label>
      )}
      {mode === 'reject' && (
        <label className="reason">
          Reason, which the model will read (optional)
          <input
            dir="auto"
            value={draft.whyNo}
            onChange={(e) => change({ whyNo: e.target.value })}
            onKeyDown={(e) => isEnter(e) && !busy && reject()}
          />
        </label>
      )}
      {mode !== 'reject' && may.answer && <PartlyShown />}
      <div className="buttons" key={mode}>
        {mode === 'reject' && (
          <Decision className="danger" blocked={busy} onClick={reject}>
            {may.answer ? 'Reject call' : 'Withdraw call'}
          </Decision>
        )}
        {mode !== 'reject' && (mayApprove || edit) && (
          <Decision
            className="primary"
            blocked={busy || response === undefined || Boolean(edit?.problems.length)}
            onClick={approve}
            onPointerUp={() => edit?.problems.length && focus('[aria-invalid=true]')}
          >
            {yesLabel}
          </Decision>
        )}
        {mode === 'choose' ? (
          <>
            {offer(may.answer ? 'Reject…' : 'Withdraw…', 'reject')}
            <span className="gap" />
            {mayApprove && offer('Add reason…', 'explain')}
            {mayEdit && offer('Edit…', 'edit')}
            {mayApprove && !freeForm && offersTrust(approval) && offer('Trust…', 'trust')}
          </>
        ) : (
          offer('Cancel', 'choose')
        )}
      </div>
    </fieldset>
  )
}
