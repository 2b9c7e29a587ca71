export { toolContext } from '../shared/current-call.ts'
export type { StrandsPluginOptions } from './options.ts'
export { strandsPlugin } from './plugin.ts'
