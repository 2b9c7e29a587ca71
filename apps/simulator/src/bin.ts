#!/usr/bin/env node
// No static import: an old Node would fail on it before the check.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major < 22 || (major === 22 && minor < 18)) {
  console.error(`reins-sim needs Node 22.18 or newer, and this is ${process.versions.node}. Install Node 24.`)
  process.exitCode = 2
} else {
  // Compiling the same libraries is a good part of each start. Node runs what it finds in the cache, so that lies
  // inside the install: its default is the temporary folder, in which other users can write.
  process.getBuiltinModule('node:module').enableCompileCache(`${import.meta.dirname}/../node_modules/.cache/reins-sim`)
  for (const stream of [process.stdout, process.stderr]) {
    // After `| head` the command carries on unheard, so that its exit code still tells the truth.
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error
    })
  }
  process.once('beforeExit', () => {
    console.error('reins-sim: the config or one of its tools waits for a promise that nothing can settle.')
    process.exitCode = 2
  })
  import('./cli.ts').then(async ({ main }) => {
    const code = await main(process.argv.slice(2))
    // A config may hold a connection or a timer open, which must not keep a finished command alive.
    process.stdout.write('', () => process.stderr.write('', () => process.exit(code)))
  })
}
