import { Fragment, type ReactNode, useRef } from 'react'
import { openCall, useAddress, type View } from './address.ts'
import { Batch } from './batch.tsx'
import { Call } from './call.tsx'
import { CallList, type Stepper } from './call-list.tsx'
import { Filters, useQuery } from './filters.tsx'

const EMPTY: Readonly<Partial<Record<View, string>>> = {
  pending: 'Nothing is waiting. New calls appear here as they arrive.',
  answered: 'No answered call is waiting for its agent or a worker.',
  'in-doubt': 'No call is running or in doubt.',
  history: 'No call has ended yet.',
}

const KEYS = {
  'Next or previous call': ['j', 'k'],
  Approve: ['a', 'Enter'],
  'Add a reason to an approval': ['n'],
  Reject: ['r', 'Enter'],
  'Edit the arguments': ['e'],
  'Select, to answer several': ['x'],
  Search: ['/'],
}

function Idle(): ReactNode {
  return (
    <div className="call idle">
      <p>Open a call to see what it would do.</p>
      <dl className="keys">
        {Object.entries(KEYS).map(([meaning, keys]) => (
          <Fragment key={meaning}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </div>
  )
}

export function Calls(): ReactNode {
  const { view, call } = useAddress()
  const { query, isFiltered } = useQuery()
  const list = useRef<Stepper>(null)
  const empty = (!isFiltered && EMPTY[view]) || 'No call matches.'
  return (
    <main className={call ? 'split opened' : 'split'}>
      <section className="list" aria-label="Calls">
        <Filters query={query} />
        <CallList key={query} ref={list} query={query} empty={empty} />
        {view === 'pending' && <Batch />}
      </section>
      {call ? <Call key={call} id={call} openNext={() => list.current?.step(1) || openCall()} /> : <Idle />}
    </main>
  )
}
