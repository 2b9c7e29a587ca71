import { checkVersions } from '../shared/versions.ts'
import * as adapter from './plugin.ts'

export { toolContext } from '../shared/current-call.ts'
export type { StrandsPluginOptions } from './options.ts'

export const strandsPlugin: typeof adapter.strandsPlugin = (gate, options) => {
  checkVersions('strands')
  return adapter.strandsPlugin(gate, options)
}
