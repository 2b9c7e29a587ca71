import { Readable, Writable } from 'node:stream'

export interface Wire {
  readonly input: Readable
  readonly output: Writable
}

/** Keeps standard input and output for the protocol. Other code prints to standard error, and finds no input. */
export function reserveStdio(): Wire {
  const { stdin, stdout, stderr } = process
  const write = stdout.write.bind(stdout)
  const output = new Writable({ write: (chunk, _, done) => void write(chunk, done) })
  stdout.on('error', (error) => output.destroy(error))
  stdout.write = stderr.write.bind(stderr)
  Object.defineProperty(process, 'stdin', { value: Readable.from([]) })
  return { input: stdin, output }
}
