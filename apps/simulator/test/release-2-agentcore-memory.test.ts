// The events that release 2 wrote to AgentCore Memory. Never edit them: see tooling/fixtures.ts.
import { agentCoreMemoryStore } from '@reins/stores/agentcore-memory'
import { onTestFinished, test } from 'vitest'
import { carryOn, leaveCalls } from '../../../packages/stores/test/two-calls.ts'
import { jsonFixture } from '../../../tooling/fixtures.ts'
import { MEMORY_ID, memoryService } from './agentcore-memory-service.ts'

test("release 2's events open as a store", async () => {
  const service = memoryService()
  onTestFinished(service.close)
  const connect = () =>
    agentCoreMemoryStore({ memoryId: MEMORY_ID, actorId: 'reins', sessionId: 's', client: service.client() })
  const { events } = await jsonFixture(`${import.meta.dirname}/fixtures/release-2/agentcore-memory.json`, async () => {
    await leaveCalls(connect())
    return { events: service.events }
  })
  service.events = events
  await carryOn(connect())
})
