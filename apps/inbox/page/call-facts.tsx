import type { Approval, Question, ToolInput } from '@reins/core'
import type { ReactNode } from 'react'
import { editLines, isFreeForm, lateWarning, promptOf, verdict, voter } from '../src/describe.ts'
import { Arguments, FieldCount, Value } from './arguments.tsx'
import { LongText, Text } from './text.tsx'
import { Ago } from './time.tsx'

function Asked({ question, approval }: { question: Question; approval: Approval }): ReactNode {
  const { reason, handler, kind } = question
  const prompt = promptOf(question, approval)
  return (
    <blockquote>
      <LongText>{prompt}</LongText>
      {reason !== undefined && reason !== prompt && (
        <p>
          <Value value={reason} />
        </p>
      )}
      <footer>
        Asked by {kind === 'tool' && 'the tool '}
        <Text>{handler}</Text>
      </footer>
    </blockquote>
  )
}

const keyOf = ({ handler, kind, name }: Question): string => JSON.stringify([handler, kind, name])

function Fact({ name, children }: { name: string; children?: string }): ReactNode {
  return (
    children && (
      <div>
        <dt>{name}</dt>
        <dd>
          <LongText>{children}</LongText>
        </dd>
      </div>
    )
  )
}

function Votes({ votes = [] }: Pick<Approval, 'votes'>): ReactNode {
  return (
    votes.length > 0 && (
      <>
        <h3>Approvals</h3>
        {votes.map((vote) => (
          <p key={vote.by} className="vote">
            <Text>{voter(vote)}</Text> <Ago at={vote.at} />
            {vote.reason && (
              <>
                : <Value value={vote.reason} />
              </>
            )}
          </p>
        ))}
      </>
    )
  )
}

/** What the rule that asks wants the approver to know. */
function Context({ details }: Pick<Approval, 'details'>): ReactNode {
  if (details === undefined) return null
  const hasFields = typeof details === 'object' && details !== null && !Array.isArray(details)
  return (
    <div className="context">
      <h3>Context</h3>
      <Arguments input={hasFields ? (details as ToolInput) : { details }} />
    </div>
  )
}

export function CallFacts({ approval }: { approval: Approval }): ReactNode {
  const { questions, queued, earlier, toolUse, changed, answer, principal, status, editProblem, claim } = approval
  // An edit replaces the stored arguments only once the agent has resumed and accepted it.
  const edit = status === 'done' || status === 'running' ? undefined : answer?.input
  return (
    <>
      {questions.length > 0 && <h3>Why it asks</h3>}
      {questions.map((question) => (
        <Asked key={keyOf(question)} question={question} approval={approval} />
      ))}
      {editProblem && (
        <p role="note" className="notice warn">
          <strong>Asked again.</strong> <LongText>{editProblem}</LongText>
        </p>
      )}
      {queued.length > 0 && (
        <p className="faint">
          To be asked afterwards: <Text>{queued.map(({ handler }) => handler).join(', ')}</Text>
        </p>
      )}
      {edit && (
        <>
          <h3>Edited arguments</h3>
          <Arguments input={edit} />
        </>
      )}
      <h3>
        {edit ? 'Stored arguments' : 'Arguments'}
        <FieldCount input={toolUse.input} />
      </h3>
      <Arguments input={toolUse.input} changed={changed} />
      {changed.length > 0 && <p className="faint">Marked fields differ from what the model proposed.</p>}
      <Context details={approval.details} />
      <Votes votes={approval.votes} />
      <h3>Details</h3>
      <dl className="facts">
        <Fact name="On behalf of">{typeof principal === 'object' ? JSON.stringify(principal) : principal}</Fact>
        <Fact name="Session">{approval.sessionId}</Fact>
        <Fact name="Sub-agent">{approval.agentPath.join(' › ')}</Fact>
        <Fact name={questions.length > 0 ? 'Asked' : 'Proposed'}>{new Date(approval.createdAt).toLocaleString()}</Fact>
        <Fact name="Earlier">
          {earlier
            .map(({ prompt, answer }) =>
              answer ? `${prompt}\n${answer.by}: ${JSON.stringify(answer.response)}` : prompt,
            )
            .join('\n\n')}
        </Fact>
        <Fact name="Edits">{editLines(approval).join('\n')}</Fact>
        <Fact name="Claimed">{claim && `${new Date(claim.at).toLocaleString()} by ${claim.by}`}</Fact>
        <Fact name="The model reads">{approval.message}</Fact>
        <Fact name="Id">{approval.id}</Fact>
        <Fact name="Digest">{approval.digest}</Fact>
      </dl>
    </>
  )
}

const SEQUELS: Partial<Record<Approval['status'], string>> = {
  answered: 'Nothing runs until the agent resumes.',
  done: 'The call ran.',
  blocked: 'A rule blocked the call, and it did not run.',
  expired: 'Nobody answered in time, and the call did not run.',
  cancelled: 'The call was cancelled, and did not run.',
}

const LAPSED = 'The answer lapsed before the agent resumed, and the call did not run.'

function sequel({ status, answer, background }: Approval): string | undefined {
  if (status === 'answered' && background) return 'A worker will run it.'
  if (status === 'expired' && answer) return background ? 'No worker ran the call before the answer lapsed.' : LAPSED
  return SEQUELS[status]
}

export function Outcome({ approval }: { approval: Approval }): ReactNode {
  const { answer, reconciled } = approval
  return (
    <>
      {answer && (
        <p>
          <strong>
            {verdict(approval, answer)} by <Text>{answer.by}</Text>
          </strong>{' '}
          <Ago at={answer.at} />
          {isFreeForm(approval) && answer.response !== false && (
            <>
              : <Value value={answer.response} />
            </>
          )}
          {answer.reason && (
            <>
              : <Value value={answer.reason} />
            </>
          )}
        </p>
      )}
      {reconciled && (
        <p>
          <strong>
            Reconciled by <Text>{reconciled.by}</Text>
          </strong>{' '}
          <Ago at={reconciled.at} />
          {reconciled.reason && (
            <>
              : <Value value={reconciled.reason} />
            </>
          )}
        </p>
      )}
      {approval.late && (
        <p role="note">
          <strong>{lateWarning(approval)}</strong>
        </p>
      )}
      <p className="faint">{sequel(approval)}</p>
    </>
  )
}
