import { useDraft } from './drafts.ts'
import type { EditDraft } from './edit-draft.ts'

export interface AnswerDraft {
  /** `explain` is `choose` with a field for the approval's reason. */
  readonly mode: 'choose' | 'explain' | 'reject' | 'edit' | 'trust'
  /** Kept apart, so that a reason to reject cannot go out with an approval. */
  readonly whyYes: string
  readonly whyNo: string
  /** The answer to a free-form question. */
  readonly typed: string
  readonly asJson: boolean
  readonly edit?: EditDraft
  /** It has been sent and not changed since, whatever became of it. */
  readonly sent?: boolean
}

const EMPTY: AnswerDraft = { mode: 'choose', whyYes: '', whyNo: '', typed: '', asJson: false }

export const useAnswerDraft = (id: string) => useDraft(`answer ${id}`, EMPTY)
