import { shellGuard } from '@reins/handlers/shell'
import type { Config } from '@reins/simulator'

const guard = shellGuard({
  tools: 'bash',
  argument: 'command',
  readOnly: true,
  allow: ['npm test', 'git add'],
  deny: ['rm', 'git push'],
})

/** Only for lines without quotes, escapes or comments, in which a pattern can tell. */
const runsRm = (line: string): boolean => /^[\w ./;&|-]*$/.test(line) && /(?:^|[;&|] )rm /.test(line)

export default {
  handlers: [guard],
  tools: [
    {
      name: 'bash',
      description: 'Run a shell command.',
      inputSchema: {
        type: 'object',
        properties: { command: { type: 'string', examples: ['ls', 'git status', 'npm test', 'make', 'rm x'] } },
        required: ['command'],
      },
      // A stand-in, which runs nothing.
      run: () => 'exit 0',
    },
  ],
  invariants: {
    'rm never runs': ({ executed }) => executed.every(({ input }) => !runsRm(String(input.command))),
  },
} satisfies Config
