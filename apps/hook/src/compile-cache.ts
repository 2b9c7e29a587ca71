import { enableCompileCache } from 'node:module'
import { join } from 'node:path'
import { mkdirSync } from './builtins.ts'
import { ownFolder } from './flags.ts'

/**
 * Keeps compiled code, and the config without its types, for the next event. Node compiles a file again once it has changed.
 * The cache is code that the gate runs, so it lies beside the store: Node's default is a folder in which anyone can write.
 */
export function cacheCompiledCode(): void {
  try {
    const folder = join(ownFolder(), 'compile-cache')
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    enableCompileCache(folder)
  } catch {
    // With no home to write in, the hook only starts more slowly.
  }
}
