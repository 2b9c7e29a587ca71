import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { appendFileSync, createReadStream, readFileSync, writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { loadConfig, replay } from '@reins/simulator'
import { beside, megabytes, type Sample, scratch, timed, within } from '../measure.ts'

const inRepository = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url))
const CONFIG = inRepository('apps/examples/src/airline.config.ts')
const TOOLS = ['get_user_details', 'get_reservation_details', 'search_flights', 'calculate', 'cancel_reservation']

/** Sized like a recorded support chat: about 10 kB, with 26 messages and 6 calls. */
function conversation(id: number): string {
  const flights = [1, 2, 3, 4, 5, 6].map((n) => ({
    flight: `HAT${id + n}`,
    date: '2024-05-20',
    cabin: 'economy',
    price: n,
  }))
  const messages = Array.from({ length: 6 }, (_, n) => {
    const input = JSON.stringify({ reservation_id: `R${id}-${n}`, flights: flights.slice(0, n % 2) })
    const call = { id: `call_${id}_${n}`, type: 'function', function: { name: TOOLS[(id + n) % 5], arguments: input } }
    return [
      { role: 'user', content: `${(id + n) % 3 ? 'Yes' : 'Well'}, I would like to change trip ${id}. `.repeat(3) },
      { role: 'assistant', content: null, tool_calls: [call] },
      { role: 'tool', tool_call_id: call.id, content: JSON.stringify({ flights }) },
      { role: 'assistant', content: `Here is what I found for reservation ${id}-${n}.\n`.repeat(12) },
    ]
  })
  const closing = [
    { role: 'user', content: 'Thank you.' },
    { role: 'assistant', content: 'Goodbye.' },
  ]
  return `${JSON.stringify({ id, messages: [...messages.flat(), ...closing] })}\n`
}

async function readAndParse(log: string): Promise<void> {
  for await (const line of createInterface({ input: createReadStream(log) })) JSON.parse(line)
}

const usageFile = scratch('usage.json')
const probe = scratch('probe.mjs')
writeFileSync(
  probe,
  `import { writeFileSync } from 'node:fs'
  process.on('exit', () => writeFileSync(${JSON.stringify(usageFile)}, JSON.stringify(process.resourceUsage())))`,
)
const peer = scratch('peer.mjs')
writeFileSync(
  peer,
  `import { createReadStream } from 'node:fs'
  import { createInterface } from 'node:readline'
  await (${readAndParse})(process.argv[2])`,
)

/** Runs a new process and gives its peak memory. The shell forks, or Linux would count this process's peak as its. */
function peakOf(args: string[]): Sample {
  return async () => {
    execFileSync('sh', ['-c', '"$@" && true', 'sh', process.execPath, '--import', probe, ...args])
    return JSON.parse(readFileSync(usageFile, 'utf8')).maxRSS * 1024
  }
}

const config = await loadConfig(CONFIG)
const peaks: number[] = []
for (const size of [10, 100]) {
  const log = scratch('log.jsonl')
  let conversations = 0
  for (let bytes = 0; bytes < size * 1e6; conversations++) {
    const line = conversation(conversations)
    appendFileSync(log, line)
    bytes += line.length
  }
  const ours = timed(1, async () => assert.equal((await replay(log, config)).summary.toolCalls, conversations * 6))
  const theirs = timed(1, () => readAndParse(log))
  within(`\`replay()\` of ${size} MB, beside reading and parsing it`, await beside(ours, theirs, size > 10 ? 5 : 15), 3)

  const command = peakOf([inRepository('apps/simulator/dist/bin.js'), 'replay', log, '--config', CONFIG])
  const bare = peakOf([peer, log])
  within('The same as a command, with start-up', await beside(timed(1, command), timed(1, bare), 5), 3)
  const memory = await beside(command, bare, 3)
  within('Peak memory of that command', memory, 1.5, megabytes)
  peaks.unshift(memory[0])
}
within('Peak memory of the command on 100 MB, beside on 10 MB', peaks as [number, number], 1.5, megabytes)
