export { toolContext } from '../shared/current-call.ts'
export { type GatedRunner, type GatedRunnerOptions, gatedRunner } from './runner.ts'
