import { setTimeout as sleep } from 'node:timers/promises'
import { visible } from '@reins/core'

/** Resolves to the line typed, or to `false` at the end of input or once `signal` aborts. */
type Prompter = (text: string, signal: AbortSignal) => Promise<string | false>

/** Every installed copy of this package finds the same queue here, so its shape must never change. */
const SHARED = Symbol.for('reins.terminal')
const TYPE_AHEAD_MS = 50

// A readline interface will not do. One per prompt loses piped answers that arrive together, and a lasting one takes
// what is typed at the application's own prompts for answers.
function createPrompter(): Prompter {
  const { stdin, stdout } = process
  const decoder = new TextDecoder()
  let unread = ''
  let queue: Promise<unknown> = Promise.resolve()

  async function nextLine(signal: AbortSignal): Promise<string | false> {
    while (!signal.aborted) {
      // In raw mode, which the application's own readline turns on, Enter is a lone carriage return.
      const end = unread.search(stdin.isRaw ? /[\r\n]/ : /\n/)
      // Ctrl-D in raw mode does not end the stream: it closes the application's readline, which pauses it.
      if (end < 0 && stdin.isPaused()) break
      if (end >= 0 || !stdin.readable) {
        const line = end >= 0 ? unread.slice(0, end) : unread
        unread = unread.slice(line.length + 1)
        return end >= 0 || line ? line.trim() : false
      }
      await change(signal)
    }
    return false
  }

  async function prompt(text: string, signal: AbortSignal): Promise<string | false> {
    if (signal.aborted) return false
    const shared = stdin.readableFlowing === true
    const collect = (chunk: Buffer | string): void => {
      unread += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true })
    }
    stdin.on('data', collect).resume()
    try {
      if (stdin.isTTY) {
        // What was typed before the question appeared is no answer to it.
        await sleep(TYPE_AHEAD_MS)
        unread = ''
      }
      stdout.write(text)
      const line = await nextLine(signal)
      if (signal.aborted) stdout.write('(no longer needed)\n')
      else if (line === false || !stdin.isTTY) stdout.write('\n')
      return line
    } finally {
      stdin.off('data', collect)
      // The application's own reader has had the same input, and needs the stream to keep flowing.
      if (shared) unread = ''
      else stdin.pause()
    }
  }

  return (text, signal) => {
    const answer = queue.then(() => prompt(text, signal))
    queue = answer.catch(() => undefined)
    return answer
  }
}

/** Resolves once standard input has more to give, has stopped, or is no longer wanted. */
function change(signal: AbortSignal): Promise<void> {
  const events = ['data', 'end', 'close', 'error', 'pause']
  return new Promise((resolve) => {
    const done = (): void => {
      for (const event of events) process.stdin.off(event, done)
      signal.removeEventListener('abort', done)
      resolve()
    }
    for (const event of events) process.stdin.on(event, done)
    signal.addEventListener('abort', done)
  })
}

/** Asks in the terminal, after every earlier question of this process has had its answer. */
export function promptLine(lines: readonly string[], signal: AbortSignal): Promise<string | false> {
  const scope = globalThis as { [SHARED]?: Prompter }
  scope[SHARED] ??= createPrompter()
  return scope[SHARED](lines.map(visible).join('\n'), signal)
}
