import assert from 'node:assert/strict'
import { loadConfig } from '@reins/handlers/internal/config'

/** Config modules are for the commands, which are never bundled. This shows that the subpath breaks no build. */
export async function probe() {
  await assert.rejects(loadConfig('absent.config.ts', { from: import.meta.url }), /absent\.config\.ts: no such file/)
}
