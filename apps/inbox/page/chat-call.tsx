// A call that waits, as the conversation's user sees it.
import { type ReactNode, useState } from 'react'
import type { Waiting } from '../src/demo/chat-view.ts'
import { usd } from '../src/demo/usd.ts'
import { offersTrust, promptOf } from '../src/shared/describe.ts'
import { Arguments } from './arguments.tsx'
import { send } from './client.ts'
import { Decision } from './controls.tsx'
import { Problem, Text } from './text.tsx'

export function WaitingCall({ approval, next }: Waiting): ReactNode {
  const [busy, setBusy] = useState(false)
  const [error, setError] = useState<Error>()
  const { id, digest, questions, toolUse, changed } = approval
  const title = next
    ? `${usd(toolUse.input.amount)} for order ${toolUse.input.order} waits for the team`
    : questions.map((question) => promptOf(question, approval)).join(' ')

  async function answer(response: boolean): Promise<void> {
    setBusy(true)
    setError(undefined)
    try {
      await send('POST', 'demo/answers', { id, digest, response })
    } catch (failure) {
      setError(Error(`${(failure as Error).message} If this call stays here, answer it again.`))
    }
    setBusy(false)
  }

  // Not modal, so that the inbox beside it can answer too.
  return (
    <dialog open aria-label={next ? 'Team approval needed' : 'Approval needed'}>
      <strong>
        <Text>{title}</Text>
      </strong>
      {/* A team's call stays in view while the chat goes on, so it takes less room. */}
      {!next && <Arguments input={toolUse.input} changed={changed} />}
      {next && <p className="notice info">{next}</p>}
      <Problem error={error} />
      <div className="buttons">
        {!next && (
          <Decision className="primary" blocked={busy} onClick={() => answer(true)}>
            Approve
          </Decision>
        )}
        <Decision className="wary" blocked={busy} onClick={() => answer(false)}>
          {next ? 'Withdraw' : 'Reject'}
        </Decision>
      </div>
      {!next && (
        <p className="faint">
          You answer here as support-desk. In the inbox you can also edit the call
          {offersTrust(approval) && ', or trust the tool'}.
        </p>
      )}
    </dialog>
  )
}
