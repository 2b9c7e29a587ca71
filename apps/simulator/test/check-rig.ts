import { checkHandlers } from '../src/check/check.ts'
import { tools } from './check-cases.ts'

export const check = (config, options = {}) => checkHandlers({ config, seed: 1, runs: 50, ...options })
export const checkOne = (methods, more = {}, options = {}) =>
  check(() => ({ tools, handlers: [{ name: 'h', ...methods }], ...more }), options)
export const notesOf = (report, kind) => report.notes.filter((note) => note.kind === kind).map(({ message }) => message)
