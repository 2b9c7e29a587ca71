import type { ApprovalStatus } from '@reins/core'
import type { ReactNode } from 'react'

const LOOKS: Readonly<Record<ApprovalStatus, readonly [label: string, tone: string]>> = {
  pending: ['Pending', 'info'],
  answered: ['Answered', 'good'],
  running: ['Running or in doubt', 'warn'],
  done: ['Ran', 'good'],
  rejected: ['Rejected', 'bad'],
  blocked: ['Blocked', 'bad'],
  expired: ['Expired', ''],
  cancelled: ['Cancelled', ''],
}

export const statusLabel = (status: ApprovalStatus): string => LOOKS[status][0]

export function Status({ status }: { status: ApprovalStatus }): ReactNode {
  return <span className={`tag ${LOOKS[status][1]}`}>{statusLabel(status)}</span>
}
