// One call among several that are answered together. It is read once, and its answer carries the digest of what was read.
import type { CallReport } from '@reins/core'
import { isFreeForm } from '../src/shared/describe.ts'
import { pathOf, type Refusal, read, send } from './client.ts'
import { actsOf } from './sending.tsx'

export type Item = { readonly id: string } & (
  | { readonly is: 'unread'; readonly shown?: undefined; readonly error: Refusal }
  | { readonly is: 'open' | 'left-out'; readonly shown: CallReport }
  | { readonly is: 'refused' | 'unsure'; readonly shown: CallReport; readonly error: Refusal }
  // A call has `moved` on after a lost reply, or by someone else's same answer.
  | { readonly is: 'recorded' | 'moved'; readonly shown: CallReport; readonly after?: CallReport }
)

export const canBeSent = ({ is }: Item): boolean => is === 'open' || is === 'unsure'

export const mayNeedAnotherTry = (item: Item): boolean =>
  canBeSent(item) || (item.is === 'unread' && !item.error.isDefinite)

export async function readItem(id: string): Promise<Item> {
  try {
    const shown = await read<CallReport>(`${pathOf(id)}/report`)
    const isOpen = shown.approval.id === id && shown.may.answer && !isFreeForm(shown.approval)
    return { id, is: isOpen ? 'open' : 'left-out', shown }
  } catch (error) {
    return { id, is: 'unread', error: error as Refusal }
  }
}

export async function answerItem(
  item: Item,
  answer: { response: boolean; reason?: string },
  person: string,
): Promise<Item> {
  const { id, shown } = item
  if (!shown) return item
  try {
    await send('POST', `${pathOf(id)}/answer`, { ...answer, digest: shown.approval.digest })
  } catch (caught) {
    const error = caught as Refusal
    return { id, is: error.isDefinite ? 'refused' : 'unsure', shown, error }
  }
  const after = (await readItem(id)).shown
  const isOwn = !after || actsOf(after, person) > actsOf(shown, person)
  return { id, is: isOwn ? 'recorded' : 'moved', shown, after }
}
