// Choosing several calls to answer together.
import { type ReactNode, useState } from 'react'
import { BatchReview } from './batch-review.tsx'
import { useDraft } from './drafts.ts'

const MOST = 50
const NONE: { readonly ids: readonly string[] } = { ids: [] }

export function useTicked() {
  const [{ ids }, change] = useDraft('ticked', NONE)
  const isFull = ids.length >= MOST
  const untick = (gone: readonly string[]): void => change({ ids: ids.filter((id) => !gone.includes(id)) })
  function toggle(id: string): void {
    if (ids.includes(id)) untick([id])
    else if (!isFull) change({ ids: [...ids, id] })
  }
  return { ids, isFull, toggle, untick }
}

export function Batch(): ReactNode {
  const { ids, isFull, untick } = useTicked()
  const [response, setResponse] = useState<boolean>()
  if (ids.length === 0) return null
  function close(settled: readonly string[]): void {
    setResponse(undefined)
    untick(settled)
  }
  return (
    <fieldset className="ticked" aria-label="Selected calls">
      <span role="status">
        {ids.length} selected{isFull && ', the most at once'}
      </span>
      <button type="button" className="quiet" onClick={() => untick(ids)}>
        Clear
      </button>
      <button type="button" onClick={() => setResponse(true)}>
        Approve selected…
      </button>
      <button type="button" className="wary" onClick={() => setResponse(false)}>
        Reject selected…
      </button>
      {response !== undefined && <BatchReview ids={ids} response={response} close={close} />}
    </fieldset>
  )
}
