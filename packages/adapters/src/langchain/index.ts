export { toolContext } from '../shared/current-call.ts'
export { reinsMiddleware } from './middleware.ts'
export type { ReinsMiddlewareOptions } from './options.ts'
