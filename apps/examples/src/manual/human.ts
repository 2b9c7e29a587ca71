import { createGate } from '@reins/core'
import { HumanInTheLoop } from '@reins/handlers'

const human = new HumanInTheLoop({ ask: 'stdio', allowedTools: ['get_*', '!get_secret'] })
const run = await createGate({ handlers: [human] }).open({ sessionId: 'chat-1', invocationId: 'message-1' })
for (const name of ['get_order', 'get_secret', 'refund']) {
  await run.execute({ name, toolUseId: name, input: {} }, () => console.log('Ran', name))
}
