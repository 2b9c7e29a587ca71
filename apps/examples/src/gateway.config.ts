import { HumanInTheLoop } from '@reins/handlers'

export default {
  handlers: [new HumanInTheLoop({ allowedTools: ['read_*', 'list_*', 'search_files'] })],
}
