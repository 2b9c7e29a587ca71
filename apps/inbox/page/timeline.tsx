// biome-ignore-all lint/suspicious/noArrayIndexKey: steps and their lines have no identity but their place
import type { CallReport } from '@reins/core'
import type { ReactNode } from 'react'
import { tell } from '../src/shared/story.ts'
import { Words } from './text.tsx'
import { FullTime } from './time.tsx'

export function Timeline({ report }: { report: CallReport }): ReactNode {
  return (
    <ol className="timeline" aria-label="Timeline">
      {report.timeline.map((step, i) => {
        const { headline, lines } = tell(step, report)
        return (
          <li key={i} data-step={step.type}>
            <strong>
              <Words>{headline}</Words>
            </strong>
            <FullTime at={step.at} />
            {lines.map((line, j) => (
              <p key={j}>
                <Words>{line}</Words>
              </p>
            ))}
          </li>
        )
      })}
    </ol>
  )
}
