export { type GateHooks, gateHooks } from './hooks.ts'
export type { GateHooksOptions } from './options.ts'
