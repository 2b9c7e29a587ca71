import { createGate } from '@reins/core'
import config from './production.config.ts'

console.log(await createGate(config).prune({ olderThanMs: 30 * 86_400_000 }))
