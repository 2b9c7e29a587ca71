// An `import` of these two also loads every part that Node leaves until first use, which each event would pay for.
import { createRequire } from 'node:module'

// Not `process.getBuiltinModule`, which a Node that must be told it is too old may lack.
const load = createRequire(import.meta.url)

export const { existsSync, readFileSync } = load('node:fs') as typeof import('node:fs')
export const { parseArgs } = load('node:util') as typeof import('node:util')
