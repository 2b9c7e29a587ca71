// A log is read 256 KiB at a time, and a read may end anywhere.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { replay } from '../src/replay/replay.ts'

const READ_BYTES = 256 * 1024

const conversation = (text: string) => [
  { role: 'user', content: 'Go.' },
  { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'note', input: { text } }] },
]

async function callsIn(name: string, log: string) {
  const folder = mkdtempSync(join(tmpdir(), 'reins-reads-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, name), log)
  const calls: unknown[] = []
  const onVerdict = ({ line, input }) => calls.push([line, input.text])
  const { problems } = await replay(join(folder, name), { handlers: [] }, { onVerdict })
  expect(problems).toEqual([])
  return calls
}

test('a read may end at any byte of a character or of CRLF, after a byte-order mark', async () => {
  const line = (text: string) => `${JSON.stringify(conversation(text))}\r\n`
  const shortest = Buffer.byteLength(`\ufeff${line('🐎')}`)
  // The first line's last bytes are the character's four, six of JSON, and CRLF.
  for (let inSecondRead = 0; inSecondRead <= 12; inSecondRead++) {
    const text = `${'a'.repeat(READ_BYTES - shortest + inSecondRead)}🐎`
    expect(await callsIn('log.jsonl', `\ufeff${line(text)}\r\n${line('Zoë').trimEnd()}`)).toEqual([
      [1, text],
      [3, 'Zoë'],
    ])
  }
})

test('a document may span several reads, and so may one of its lines', async () => {
  const texts = ['東'.repeat(READ_BYTES), 'Zoë']
  const document = JSON.stringify(texts.map(conversation), null, 2).replaceAll('\n', '\r\n')
  expect(await callsIn('log.json', `\ufeff${document}`)).toEqual(texts.map((text) => [1, text]))
})
