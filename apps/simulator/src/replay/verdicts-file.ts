import { mkdir, open, realpath } from 'node:fs/promises'
import { basename, dirname, join, sep } from 'node:path'
import { ReinsError, visible } from '@reins/core'
import { messageOf } from '../terminal.ts'
import type { CallVerdict } from './verdicts.ts'

const BATCH_CHARACTERS = 65_536

/** The path without links, also of a file that is yet to be made. */
const located = (path: string): Promise<string> =>
  realpath(path).catch(async () => join(await realpath(dirname(path)).catch(() => dirname(path)), basename(path)))

/** Writes JSON Lines as the replay goes. */
export async function openVerdicts(
  path: string,
  inputs: readonly string[],
): Promise<{ write(call: CallVerdict): Promise<void>; close(): Promise<void> }> {
  const refuse = (problem: unknown): never => {
    throw new ReinsError('invalid_input', `${path}: cannot write the verdicts: ${messageOf(problem)}`)
  }
  const target = await located(path)
  for (const input of await Promise.all(inputs.map(located))) {
    if (target === input || target.startsWith(input + sep))
      refuse('it is among the files that the replay reads. Name another file.')
  }
  await mkdir(dirname(path), { recursive: true }).catch(refuse)
  const file = await open(path, 'w').catch(refuse)
  let batch = ''
  const flush = async (): Promise<void> => {
    const text = batch
    batch = ''
    await file.appendFile(text).catch(refuse)
  }
  return {
    async write(call) {
      // The escapes are JSON's own, so the line parses to the same value.
      batch += `${visible(JSON.stringify(call))}\n`
      if (batch.length > BATCH_CHARACTERS) await flush()
    },
    close: () => flush().finally(() => file.close()),
  }
}
