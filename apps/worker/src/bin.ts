#!/usr/bin/env node
// No static import: an old Node would fail on it before the check.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major < 22 || (major === 22 && minor < 18)) {
  console.error(`reins-worker needs Node 22.18 or newer, and this is ${process.versions.node}. Install Node 24.`)
  process.exitCode = 2
} else {
  import('./command/cli.ts').then(async ({ main }) => {
    const code = await main(process.argv.slice(2))
    process.stdout.write('', () => process.exit(code))
  })
}
