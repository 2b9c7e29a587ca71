export type { Notifier } from './notifier.ts'
