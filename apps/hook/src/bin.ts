#!/usr/bin/env node
// No static import: if the command cannot even load, as on a very old Node, it must still block.
import('./cli.ts')
  .then(({ main }) => main(process.argv.slice(2)))
  .catch((error: unknown) => ({
    // Exit code 2 blocks a call. Alone it would also send an agent that wants to stop back to work, for ever.
    code: 2,
    stdout: '{"continue":false}\n',
    stderr: `reins-hook failed on Node ${process.versions.node}, and needs 22.18 or newer: ${error}\n`,
  }))
  .then(({ code, stdout, stderr }) => {
    // A reader that has gone must not change the exit code.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => process.exit(2))
    process.stderr.write(stderr, () => process.stdout.write(stdout, () => process.exit(code)))
  })
