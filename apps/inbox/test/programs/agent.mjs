// Usage: agent.mjs FOLDER [MESSAGE]. With no message it resumes. Each refund is a line in FOLDER/refunds.
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { BedrockAgent, tool } from '@reins/adapters/bedrock'
import { createGate } from '@reins/core'
import { HumanInTheLoop } from '@reins/handlers'
import { sqliteStore } from '@reins/stores/sqlite'
import { z } from 'zod'
import { scriptedClient } from '../../dist/demo/model.js'

const [folder, message] = process.argv.slice(2)
const refund = tool({
  name: 'issue_refund',
  inputSchema: z.object({ amount: z.number() }),
  run({ amount }) {
    appendFileSync(join(folder, 'refunds'), `${amount}\n`)
    return `Refunded ${amount}.`
  },
})
const gate = createGate({ handlers: [new HumanInTheLoop()], store: sqliteStore(join(folder, 'reins.db')) })
const model = { client: scriptedClient(), modelId: 'scripted', streaming: false }
const result = await new BedrockAgent({ ...model, gate, sessionId: 'chat', tools: [refund] }).invoke(message ?? [])
console.log(result.stopReason === 'interrupt' ? 'Paused.' : result.text)
