import { homedir } from 'node:os'
import { confirm, type Handler, proceed } from '@reins/core'
import { pathGuard, redact, requireApproval } from '@reins/handlers'
import { shellGuard } from '@reins/handlers/shell'

const reads = ['Read', 'Glob', 'Grep', 'ToolSearch']
const edits = ['Edit', 'Write', 'NotebookEdit']
// A sub-agent's own calls meet the same rules.
const talk = ['Agent', 'AskUserQuestion', 'TodoWrite', 'EnterPlanMode', 'ExitPlanMode']
const known = [...reads, ...edits, ...talk, 'Bash']

const agentFiles = ['.claude*', 'CLAUDE*.md', 'AGENTS.md', '.mcp.json', '.reins', 'reins.config.*', 'reins.db*']
const runsCode = ['.git', '.gitconfig', 'HEAD', '.husky', '.vscode', '.*rc', '.*profile', 'node_modules']

const specialCases: Handler = {
  name: 'special-cases',
  beforeToolCall({ toolUse: { name, input } }) {
    if (edits.includes(name) && JSON.stringify(input).includes('[secret]')) {
      return confirm('This writes the mask [secret], perhaps over the real value. Go on?')
    }
    return input.isolation === 'remote' ? confirm('Start an agent elsewhere, outside these rules?') : proceed()
  },
}

export default {
  handlers: [
    shellGuard({ tools: 'Bash', readOnly: true }),
    pathGuard({
      tools: edits,
      arguments: ['file_path', 'notebook_path'],
      inside: '.', // reins-hook runs this file in the project's folder
      alsoInside: ['.claude/worktrees', `${process.env.CLAUDE_CONFIG_DIR ?? `${homedir()}/.claude`}/plans`],
      except: [...agentFiles, ...runsCode, '.env*', import.meta.filename],
    }),
    specialCases,
    requireApproval({ name: 'unknown-tools', tools: ['*', ...known.map((tool) => `!${tool}`)] }),
    redact({ kinds: ['secret'], at: ['results'] }),
  ],
}
