// What `reins-hook` needs of this adapter.
export { blockingOutput } from './blocking.ts'
export { gateHooks } from './hooks.ts'
