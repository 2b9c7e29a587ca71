// A config is any code: it may print, exit, hang or crash. So it runs in a child process, and this one, which runs
// none of it, alone speaks to Claude Code.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from './builtins.ts'
import type { HookEvent } from './event.ts'
import type { Flags } from './flags.ts'
import type { HookOutput } from './reply.ts'

/** What the child can be asked to do, and what each gives. */
export interface Tasks {
  answer(flags: Flags, event: HookEvent): Promise<HookOutput>
  /** Checks the set-up, and leaves `mark` in the store. `store` is absent if the config has its own. */
  check(flags: Flags, mark: string): Promise<{ events: string[]; warnings: string[]; store?: string }>
  hasMark(flags: Flags, mark: string): Promise<boolean>
}

export interface Request<Task extends keyof Tasks = keyof Tasks> {
  readonly task: Task
  readonly args: Parameters<Tasks[Task]>
}

export type Report<Result = unknown> = { readonly result: Result } | { readonly problem: string }

type ResultOf<Task extends keyof Tasks> = Awaited<ReturnType<Tasks[Task]>>

const MAX_LOG_LENGTH = 16_000
/** For a child that was told to stop, to withdraw the question that it waits on. */
const STOP_GRACE_MS = 2000
const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const

/** Only a tool call can wait for a person. */
export const limitMs = (flags: Flags, event: string): number =>
  flags.timeoutMs + (event === 'PreToolUse' ? flags.waitMs : 0)

/** Throws unless the child reports a result and then exits cleanly. `log` is the end of what it printed. */
export async function inChild<Task extends keyof Tasks>(
  request: Request<Task>,
  totalMs: number,
): Promise<{ result: ResultOf<Task>; log: string }> {
  const [flags] = request.args
  // Node would report this as its own program being absent.
  if (!existsSync(flags.project)) throw new Error(`The project's folder ${flags.project} is gone.`)
  const child = fork(new URL('./child.js', import.meta.url), {
    cwd: flags.project,
    execArgv: ['--disable-warning=ExperimentalWarning', '--disable-warning=MODULE_TYPELESS_PACKAGE_JSON'],
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  })
  let log = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => {
      log = (log + text).slice(-MAX_LOG_LENGTH)
    })
  }
  let stoppedBecause: string | undefined
  const stop = (reason: string): void => {
    stoppedBecause ??= reason
    child.kill('SIGTERM')
    setTimeout(() => child.kill('SIGKILL'), STOP_GRACE_MS).unref()
  }
  const onSignal = (signal: string): void => stop(`It was stopped by ${signal}.`)
  for (const signal of SIGNALS) process.on(signal, onSignal)
  const stopAfter = (ms: number) => setTimeout(stop, ms, `The config or a handler did not finish in ${ms} ms.`)
  const deadline = stopAfter(totalMs)
  // The deadline may allow an hour for a person's answer. An endless loop should not get as long.
  const silence = stopAfter(flags.timeoutMs)

  let report: Report<ResultOf<Task>> | undefined
  child.on('message', (message: Report<ResultOf<Task>> | 'alive') => {
    if (message === 'alive') silence.refresh()
    else if (!report || 'result' in report) report = message
  })

  try {
    // If this fails the child is gone, and its exit says why.
    child.send(request, () => {})
    // Not 'close', which would wait for any process that the config left running.
    const [[code, signal]] = await Promise.all([once(child, 'exit'), once(child, 'disconnect')])
    if (stoppedBecause) throw new Error(stoppedBecause)
    if (report && 'problem' in report) throw new Error(report.problem)
    const ending = signal ? `was ended by ${signal}` : `exited with code ${code}`
    if (!report) throw new Error(`The config's process ${ending} before it had an answer.`)
    if (code !== 0) throw new Error(`The config's process ${ending}.`)
    return { result: report.result, log }
  } finally {
    clearTimeout(deadline)
    clearTimeout(silence)
    for (const signal of SIGNALS) process.off(signal, onSignal)
    child.kill('SIGKILL')
  }
}
