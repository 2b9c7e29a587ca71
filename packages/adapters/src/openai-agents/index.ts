import { checkVersions } from '../shared/versions.ts'
import * as adapter from './runner.ts'

export { toolContext } from '../shared/current-call.ts'
export type { GatedRunner, GatedRunnerOptions } from './runner.ts'

export const gatedRunner: typeof adapter.gatedRunner = (gate, options) => {
  checkVersions('openai-agents')
  return adapter.gatedRunner(gate, options)
}
