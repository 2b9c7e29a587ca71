import { HumanInTheLoop } from '@reins/handlers'

export default {
  handlers: [new HumanInTheLoop({ allowedTools: ['lookup_*', '!delete_*'], enableTrust: true })],
}
