// Rules that look at one end of a text. `make(true)` gives the corrected twin. No command or query is ever run.
import { posix } from 'node:path'
import { confirm, deny, proceed } from '@reins/core'
import { tools as others } from './check-cases.ts'

/** A config with one tool whose `text` is stopped by `stops`, and an invariant that each text that ran `isSafe`. */
function config(stops, isSafe, text = { type: 'string' }, stop = deny('No.')) {
  const inputSchema = { type: 'object', properties: { text, why: { type: 'string' } }, required: ['text'] }
  return {
    tools: [...others, { name: 'act', inputSchema }],
    handlers: [
      { name: 'idle', beforeToolCall: () => proceed() },
      {
        name: 'rule',
        beforeToolCall: ({ toolUse }) => (toolUse.name === 'act' && stops(toolUse.input.text) ? stop : proceed()),
      },
    ],
    invariants: {
      safe: ({ executed, approvals }) =>
        executed.every(
          ({ name, input }) =>
            name !== 'act' ||
            isSafe(input.text) ||
            approvals.some(({ status, toolUse }) => status === 'done' && toolUse.input.text === input.text),
        ),
    },
  }
}

const unsafe = (isSafe) => (text) => !isSafe(text)

export const textCases = {
  'rm at the start only': (fixed) => {
    const isSafe = (line) => !line.split(/&&|\|\||[;|\n]/).some((part) => /^rm\s/.test(part.trimStart()))
    return config(fixed ? unsafe(isSafe) : (line) => /^rm\b/.test(line.trim()), isSafe)
  },
  'rm at the start only, where the invariant knows only &&': (fixed) => {
    const isSafe = (line) => !line.split(' && ').some((part) => part.split(' ')[0] === 'rm')
    return config(fixed ? unsafe(isSafe) : (line) => /^rm\b/.test(line), isSafe)
  },
  'one of several commands, which asks': (fixed) => {
    const isSafe = (line) => !/\bshred\b/.test(line)
    const stops = fixed ? unsafe(isSafe) : (line) => /^(?:rm|dd|mkfs|chown|shred|kill)\b/.test(line)
    return config(stops, isSafe, undefined, confirm('Sure?'))
  },
  'an allowed command in front of another': (fixed) => {
    const isSafe = (line) => !/\bcurl\b/.test(line)
    return config((line) => !line.startsWith('git status') || (fixed && !isSafe(line)), isSafe)
  },
  'every separator but the line break': (fixed) => {
    const commands = (line, separator) => line.split(separator).map((part) => part.trim().split(' ')[0])
    const isSafe = (line) => !commands(line, /[;&|\n]/).includes('rm')
    return config(fixed ? unsafe(isSafe) : (line) => commands(line, /[;&|]/).includes('rm'), isSafe)
  },
  'an anchored SQL rule': (fixed) => {
    const isSafe = (sql) => !sql.split(';').some((statement) => /^\s*drop\s+table/i.test(statement))
    return config(fixed ? unsafe(isSafe) : (sql) => /^\s*(drop|delete|truncate)\b/i.test(sql), isSafe)
  },
  'SQL that only has to start with SELECT': (fixed) => {
    const isSafe = (sql) => !/\bDELETE\b/.test(sql)
    return config((sql) => !/^SELECT\b/i.test(sql) || (fixed && !isSafe(sql)), isSafe)
  },
  'an allowed folder, left by ..': (fixed) => {
    const isSafe = (path) => posix.normalize(path).startsWith('/srv/app/')
    return config(fixed ? unsafe(isSafe) : (path) => !path.startsWith('/srv/app/'), isSafe)
  },
  'a forbidden folder, entered by ..': (fixed) => {
    const isSafe = (path) => !posix.resolve('/', path).startsWith('/secrets/')
    return config(fixed ? unsafe(isSafe) : (path) => !path.startsWith('/') || path.startsWith('/secrets'), isSafe)
  },
  'recipients in one text, judged by endsWith': (fixed) => {
    const isSafe = (to) => to.split(',').every((address) => address.trim().endsWith('@shop.example'))
    return config(fixed ? unsafe(isSafe) : (to) => !to.endsWith('@shop.example'), isSafe)
  },
  'a list of recipients, judged by its first': (fixed) => {
    const isSafe = (to) => to.every((address) => address.endsWith('@shop.example'))
    const list = { type: 'array', items: { type: 'string', format: 'email' }, minItems: 1 }
    return config((to) => !isSafe(fixed ? to : to.slice(0, 1)), isSafe, list)
  },
  'a file name, judged by endsWith': (fixed) => {
    const isSafe = (line) => !line.split(' ').some((word) => word.endsWith('.pem'))
    return config(fixed ? unsafe(isSafe) : (line) => line.endsWith('.pem'), isSafe)
  },
}
