import { checkVersions } from '../shared/versions.ts'
import * as adapter from './middleware.ts'

export { toolContext } from '../shared/current-call.ts'
export type { ReinsMiddlewareOptions } from './options.ts'

export const reinsMiddleware: typeof adapter.reinsMiddleware = (gate, options) => {
  checkVersions('langchain')
  return adapter.reinsMiddleware(gate, options)
}
