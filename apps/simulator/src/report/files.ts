import { mkdir, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { ReinsError } from '@reins/core'
import type { CheckReport } from '../check/report.ts'
import type { ReplayReport } from '../replay/report.ts'
import type { RunReport } from '../scenario/run.ts'
import { messageOf } from '../terminal.ts'

export interface ReportFiles {
  readonly html?: string
  readonly junit?: string
}

async function save(file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true })
    await writeFile(file, text)
  } catch (cause) {
    throw new ReinsError('invalid_input', `${file}: cannot write this report: ${messageOf(cause)}`, { cause })
  }
}

/** Loads only the formats that were asked for. */
export async function saveReports(
  report: RunReport | CheckReport | ReplayReport,
  { html, junit }: ReportFiles,
): Promise<void> {
  if (junit !== undefined && !('problems' in report))
    await save(junit, (await import('./junit.ts')).formatJunit(report))
  if (html !== undefined) await save(html, (await import('./html.ts')).formatHtml(report))
}
