import type { CallOutcome } from '@reins/core'
import type { ReactNode } from 'react'
import { OUTCOMES } from '../src/shared/describe.ts'
import { RAN_AFTER_ALL } from '../src/shared/summary.ts'
import { Words } from './text.tsx'

const TONES: Readonly<Record<CallOutcome, string>> = {
  pending: 'info',
  answered: 'good',
  running: 'warn',
  done: 'good',
  failed: 'bad',
  withheld: 'warn',
  rejected: 'bad',
  blocked: 'bad',
  expired: '',
  cancelled: '',
}

export function Status({ outcome, ranAfterAll }: { outcome: CallOutcome; ranAfterAll?: boolean }): ReactNode {
  return (
    <span className={`tag ${ranAfterAll ? 'bad' : TONES[outcome]}`}>
      <Words>{[ranAfterAll ? RAN_AFTER_ALL : OUTCOMES[outcome]]}</Words>
    </span>
  )
}
