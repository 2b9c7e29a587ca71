import { checkVersions } from '../shared/versions.ts'
import type * as adapter from './with-gate.ts'

export { toolContext } from '../shared/current-call.ts'
export type { WithGateOptions } from './settings.ts'

let loaded: typeof adapter | undefined

export const withGate: typeof adapter.withGate = async (gate, settings, options) => {
  checkVersions('ai-sdk')
  // Loaded after the check, since another version of `ai` may lack an export that the adapter imports.
  loaded ??= await import('./with-gate.ts')
  return loaded.withGate(gate, settings, options)
}
