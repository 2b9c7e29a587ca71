import { createGate } from '@reins/core'
import config from './production.config.ts'

const gate = createGate(config)
for (const status of ['pending', 'answered'] as const) {
  let after: string | undefined
  do {
    const { approvals, next } = await gate.list({ status, after })
    for (const { id, principal, toolUse } of approvals) {
      await gate.cancel(id, { reason: 'Records were lost, so staff must check whether it had already run.' })
      console.log(JSON.stringify({ id, principal, toolUse }))
    }
    after = next
  } while (after)
}
