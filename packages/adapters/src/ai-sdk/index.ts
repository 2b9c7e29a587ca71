export { toolContext } from '../shared/current-call.ts'
export type { WithGateOptions } from './settings.ts'
export { withGate } from './with-gate.ts'
