import type { ComponentProps, ReactNode } from 'react'
import type { Summary } from '../src/shared/summary.ts'
import { Status } from './status.tsx'
import type { Row } from './steady-rows.ts'
import { Text, Words } from './text.tsx'
import { Ago, TimeLeft } from './time.tsx'

function Tag({ call }: { call: Row<Summary> }): ReactNode {
  if (call.gone) return <span className="tag">Left this list</span>
  if (call.status === 'pending' && call.expiresAt) return <TimeLeft until={call.expiresAt} />
  return <Status outcome={call.outcome} alarm={call.alarm} />
}

export function CallRow({ call, ...button }: ComponentProps<'button'> & { call: Row<Summary> }): ReactNode {
  const { tool, row, excerpt, status } = call
  return (
    <button type="button" {...button}>
      <strong>
        <Text>{tool}</Text>
      </strong>
      <Tag call={call} />
      <span className="preview">{row.fields.length > 0 ? <Words>{row.fields}</Words> : 'No arguments'}</span>
      <span className="who">
        <Words>{row.people}</Words>
      </span>
      <Ago at={status === 'pending' ? call.createdAt : call.updatedAt} />
      {excerpt && (
        <span className="preview faint">
          <Text>{excerpt}</Text>
        </span>
      )}
    </button>
  )
}
