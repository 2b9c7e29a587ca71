import type { Store } from '@reins/core'
import { agentCoreMemoryStore } from '@reins/stores/agentcore-memory'
import { s3Store } from '@reins/stores/s3'

export function sharedStore(): Store {
  return s3Store({ bucket: 'approvals', prefix: 'production/' })
}

export function sessionStore(memoryId: string, sessionId: string): Store {
  return agentCoreMemoryStore({ memoryId, actorId: 'reins', sessionId })
}
