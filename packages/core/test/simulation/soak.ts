// `npm run soak`: plays many schedules on every core, or one with its trace. See docs/soak.md.
import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { inspect, parseArgs } from 'node:util'
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads'
import type { Violation } from './laws/index.ts'
import { simulate } from './simulate.ts'
import { simulateTeam } from './team/simulate.ts'

const USAGE = `Usage: npm run soak -- [options]
  --count <n>     schedules to play (default 1000000)
  --first <seed>  the first seed (default 1)
  --workers <n>   threads (default: one for each processor)
  --seed <seed>   play this schedule alone, and print its plan and trace
  --team          schedules of approver rules, events and background calls
  --core <file>   another build of @reins/core (default: this checkout's)`

const BATCH = 250
/** Further failures of a law are only counted. */
const PRINTED_PER_LAW = 10
const PROGRESS_EVERY = 50_000

type Failure = Violation & { readonly seed: number }

function readOptions() {
  const text = { type: 'string' } as const
  const options = {
    count: text,
    first: text,
    workers: text,
    seed: text,
    core: text,
    team: { type: 'boolean' },
    help: { type: 'boolean' },
  } as const
  const { values } = parseArgs({ options })
  function whole(name: 'count' | 'first' | 'workers' | 'seed'): number | undefined {
    if (values[name] === undefined) return undefined
    if (/^[1-9]\d{0,8}$/.test(values[name])) return Number(values[name])
    throw new Error(`--${name} must be a whole number from 1 to 999999999. It is "${values[name]}".`)
  }
  const path = values.core && resolve(process.env.INIT_CWD ?? '.', values.core)
  return {
    help: values.help,
    team: values.team === true,
    count: whole('count') ?? 1_000_000,
    first: whole('first') ?? 1,
    workers: whole('workers') ?? availableParallelism(),
    seed: whole('seed'),
    coreUrl: (path ? pathToFileURL(path) : new URL('../../dist/index.js', import.meta.url)).href,
  }
}

const simulatorFor = (team: boolean) => (team ? simulateTeam : simulate)

async function replay({ coreUrl, team }: ReturnType<typeof readOptions>, seed: number): Promise<boolean> {
  const lines: string[] = []
  const { world, violations } = await simulatorFor(team)(await import(coreUrl), seed, (line) => lines.push(line))
  const { conversations, releases, ...settings } = world.plan
  const show = (value: unknown) => inspect(value, { depth: null, breakLength: Number.POSITIVE_INFINITY, compact: true })
  console.log(show(settings))
  for (const [index, release] of releases.entries()) console.log(`release ${index + 1}: ${show(release)}`)
  for (const { turns, ...conversation } of conversations) console.log(show(conversation))
  for (const { label, use } of world.calls ?? []) console.log(`${label}: ${use.name} ${show(use.input)}`)
  console.log(`\n${lines.join('\n')}\n`)
  for (const { law, detail } of violations) console.log(`${law}: ${detail}`)
  if (violations.length === 0) console.log('Every law held.')
  return violations.length === 0
}

async function soak({ coreUrl, team, count, first, workers }: ReturnType<typeof readOptions>): Promise<boolean> {
  const began = performance.now()
  const seconds = () => ((performance.now() - began) / 1000).toFixed(1)
  const counts = new Map<string, number>()
  let handedOut = 0
  let played = 0

  async function keepBusy(worker: Worker): Promise<void> {
    while (handedOut < count) {
      const size = Math.min(BATCH, count - handedOut)
      worker.postMessage({ first: first + handedOut, size })
      handedOut += size
      const [failures] = await once(worker, 'message')
      for (const { seed, law, detail } of failures as Failure[]) {
        const times = (counts.get(law) ?? 0) + 1
        counts.set(law, times)
        if (times <= PRINTED_PER_LAW) console.log(`seed ${seed}: ${law}: ${detail}`)
      }
      played += size
      if (played % PROGRESS_EVERY === 0 && played < count) console.error(`${played} played in ${seconds()} s`)
    }
    await worker.terminate()
  }
  await Promise.all(
    Array.from({ length: workers }, () =>
      keepBusy(new Worker(new URL(import.meta.url), { workerData: { coreUrl, team } })),
    ),
  )

  console.log(`\n${count} schedules from seed ${first} in ${seconds()} s.`)
  for (const [law, times] of [...counts].sort()) console.log(`${String(times).padStart(8)}  ${law}`)
  console.log(
    counts.size === 0 ? 'Every law held.' : `Replay one with: npm run soak -- ${team ? '--team ' : ''}--seed <seed>`,
  )
  return counts.size === 0
}

async function serveBatches({ coreUrl, team }: { coreUrl: string; team: boolean }): Promise<void> {
  const core = await import(coreUrl)
  // Thousands of injected errors would each pay for a stack that nobody reads.
  Error.stackTraceLimit = 0
  parentPort?.on('message', async ({ first, size }) => {
    const failures: Failure[] = []
    for (let seed = first; seed < first + size; seed++) {
      const { violations } = await simulatorFor(team)(core, seed)
      for (const violation of violations) failures.push({ seed, ...violation })
    }
    parentPort?.postMessage(failures)
  })
}

async function main(): Promise<number> {
  let options: ReturnType<typeof readOptions>
  try {
    options = readOptions()
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`)
    return 2
  }
  if (options.help) {
    console.log(USAGE)
    return 0
  }
  const held = options.seed === undefined ? await soak(options) : await replay(options, options.seed)
  return held ? 0 : 1
}

if (isMainThread) process.exitCode = await main()
else await serveBatches(workerData)
