import { visible } from '@reins/core'
import type { WorkerStatus } from '../status.ts'

const FAILURES_SHOWN = 10

function duration(ms: number): string {
  if (ms < 120_000) return `${Math.round(ms / 1000)} s`
  return ms < 7_200_000 ? `${Math.round(ms / 60_000)} min` : `${Math.round(ms / 3_600_000)} h`
}

const waiting = ({ count, oldestAgeMs }: WorkerStatus['approved']): string =>
  oldestAgeMs === undefined ? `${count}` : `${count}, the oldest for ${duration(oldestAgeMs)}`

const call = ({ approvalId, tool, sessionId, ageMs }: WorkerStatus['inDoubt'][number]): string =>
  `  ${approvalId}  ${tool} in session ${sessionId}, for ${duration(ageMs)}`

export function statusText({ undelivered, approved, resumes, stuck, inDoubt, failures }: WorkerStatus): string {
  const lines = [
    ...undelivered.map((each) => `Events waiting for ${each.notifier}: ${waiting(each)}`),
    `Approved calls waiting to run: ${waiting(approved)}`,
    `Agents waiting to be resumed: ${waiting(resumes)}`,
    `Stuck: ${stuck.length}`,
    ...stuck.map((each) => `${call(each)}: ${each.reason}`),
    `In doubt: ${inDoubt.length}`,
    ...inDoubt.map(call),
    failures.length === 0 ? 'No failures in the past day.' : 'Latest failures:',
    ...failures.slice(-FAILURES_SHOWN).map(({ at, message }) => `  ${new Date(at).toISOString()}  ${message}`),
  ]
  return lines.map((line) => visible(line)).join('\n')
}
