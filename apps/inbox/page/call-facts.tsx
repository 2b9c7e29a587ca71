import type { Approval, CallReport, Question, ResultContent } from '@reins/core'
import type { ReactNode } from 'react'
import { detailsOf, principalName, promptOf, resultText, voter } from '../src/shared/describe.ts'
import { fieldsOf } from '../src/shared/fields.ts'
import { joined, quoted, say } from '../src/shared/phrase.ts'
import { clip } from '../src/shared/text.ts'
import { Arguments, Data, FieldCount } from './arguments.tsx'
import { EarlierCalls } from './earlier-calls.tsx'
import { InDoubt } from './reconcile-form.tsx'
import { LongText, Text, Words } from './text.tsx'
import { Ago } from './time.tsx'
import { Timeline } from './timeline.tsx'

function Asked({ question, approval }: { question: Question; approval: Approval }): ReactNode {
  const { reason, handler, kind } = question
  const prompt = promptOf(question, approval)
  return (
    <blockquote>
      <LongText>{prompt}</LongText>
      {reason !== undefined && reason !== prompt && (
        <div>
          <Data value={reason} />
        </div>
      )}
      <footer>
        Asked by {kind === 'tool' && 'the tool '}
        <Text>{handler}</Text>
      </footer>
    </blockquote>
  )
}

export function Requester({ approval: { principal, createdAt } }: { approval: Approval }): ReactNode {
  return (
    <p className="faint">
      {principal !== undefined && <Words>{say`For ${clip(principalName(principal), 80)} · `}</Words>}
      <Ago at={createdAt} />
    </p>
  )
}

/** All that a person needs in order to answer. */
export function Proposal({ report: { approval } }: { report: CallReport }): ReactNode {
  const { questions, queued, toolUse, changed, answer, status, editProblem } = approval
  // An edit replaces the stored arguments only once the agent has resumed and accepted it.
  const edit = status === 'answered' ? answer?.input : undefined
  const details = detailsOf(approval)
  return (
    <>
      {questions.length > 0 && <h3>Why it asks</h3>}
      {questions.map((question) => (
        <Asked
          key={JSON.stringify([question.handler, question.kind, question.name])}
          question={question}
          approval={approval}
        />
      ))}
      {editProblem && status === 'pending' && (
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
      <div className="arguments">
        <Arguments input={toolUse.input} changed={changed} />
      </div>
      {changed.length > 0 && <p className="faint">Marked fields differ from what the model proposed.</p>}
      {details.length > 0 && (
        <div className="context">
          <h3>Context</h3>
          {details.map((value, i) => (
            <Data key={i} value={value} />
          ))}
        </div>
      )}
    </>
  )
}

function Result({ report, result }: { report: CallReport; result: ResultContent }): ReactNode {
  const { outcome, approval } = report
  const [first, second] = result.content
  const isHumanWords = outcome === 'withheld' || (approval.reconciled && !approval.late)
  return (
    <>
      <h3>{isHumanWords ? 'What the model reads' : outcome === 'failed' ? 'Error' : 'Result'}</h3>
      <div className={outcome === 'failed' ? 'result notice bad' : 'result'}>
        {first?.type === 'json' && !second ? (
          <Data value={first.json} />
        ) : (
          <LongText>{resultText(result) || 'Nothing'}</LongText>
        )}
      </div>
    </>
  )
}

function Fact({ name, children }: { name: string; children?: ReactNode }): ReactNode {
  return (
    children && (
      <div>
        <dt>{name}</dt>
        <dd>{typeof children === 'string' ? <LongText>{children}</LongText> : children}</dd>
      </div>
    )
  )
}

export function CallFacts({ report }: { report: CallReport }): ReactNode {
  const { approval, result } = report
  const { principal, votes = [] } = approval
  const fields = [...fieldsOf(principal)].map(({ label, value }) => say`${label}: ${quoted(value)}`)
  return (
    <>
      <Proposal report={report} />
      {approval.status === 'running' && <InDoubt report={report} />}
      {result && <Result report={report} result={result} />}
      {votes.length > 0 && <h3>Approvals</h3>}
      {votes.map((vote) => (
        <p key={vote.by} className="vote">
          <Text>{voter(vote)}</Text> <Ago at={vote.at} />
          {vote.reason && <Words>{say`: ${vote.reason}`}</Words>}
        </p>
      ))}
      <h3>Timeline</h3>
      <Timeline report={report} />
      <EarlierCalls id={approval.id} />
      <h3>Details</h3>
      <dl className="facts">
        <Fact name="On behalf of">
          {typeof principal === 'object' ? <Words>{joined(fields, ', ')}</Words> : principal}
        </Fact>
        <Fact name="Session">{approval.sessionId}</Fact>
        <Fact name="Sub-agent">{approval.agentPath.join(' › ')}</Fact>
        <Fact name="Id">{approval.id}</Fact>
        <Fact name="Digest">{approval.digest}</Fact>
      </dl>
    </>
  )
}
