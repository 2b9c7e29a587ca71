import type { CallOutcome } from '@reins/core'
import type { ReactNode } from 'react'
import { OUTCOMES } from '../src/shared/describe.ts'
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

export function Status({ outcome, alarm }: { outcome: CallOutcome; alarm?: string }): ReactNode {
  return (
    <span className={`tag ${alarm ? 'bad' : TONES[outcome]}`}>
      <Words>{[alarm ?? OUTCOMES[outcome]]}</Words>
    </span>
  )
}
