import { pathGuard, redact, requireApproval } from '@reins/handlers'
import { shellGuard } from '@reins/handlers/shell'

const reads = ['Read', 'Glob', 'Grep', 'ToolSearch']
const edits = ['Edit', 'Write', 'NotebookEdit']
// These change no file. A sub-agent's own calls meet the same rules.
const talk = ['Agent', 'AskUserQuestion', 'TodoWrite', 'EnterPlanMode', 'ExitPlanMode']
const known = [...reads, ...edits, ...talk, 'Bash']

export default {
  handlers: [
    shellGuard({ tools: 'Bash', readOnly: true }),
    pathGuard({
      tools: edits,
      arguments: ['file_path', 'notebook_path'],
      inside: '.', // reins-hook runs this file in the project's folder
      except: ['.claude', '.mcp.json', '.git', '.env*', 'node_modules', '.reins', 'reins.*', import.meta.filename],
    }),
    requireApproval({ name: 'unknown-tools', tools: ['*', ...known.map((tool) => `!${tool}`)] }),
    redact({ kinds: ['secret'], at: ['results'] }),
  ],
}
