import assert from 'node:assert/strict'
import { BedrockAgentCoreClient } from '@aws-sdk/client-bedrock-agentcore'
import { agentCoreMemoryStore } from '@reins/stores/agentcore-memory'
import { postgresStore } from '@reins/stores/postgres'
import { s3Store } from '@reins/stores/s3'
import { keepsAnApproval } from '../refunds.js'

export async function probe({ postgres, s3 }) {
  await keepsAnApproval(postgresStore(postgres))
  await keepsAnApproval(s3Store({ bucket: s3.bucket }))

  // AgentCore Memory has no local server, so this reads from one that answers with no events.
  const paths = []
  async function handle({ path }) {
    paths.push(path)
    return { response: { statusCode: 200, headers: {}, body: Buffer.from('{"events":[]}') } }
  }
  const client = new BedrockAgentCoreClient({ requestHandler: { handle } })
  const store = agentCoreMemoryStore({ client, memoryId: 'memory-0123456789', actorId: 'actor', sessionId: 's' })
  assert.equal(await store.get('key'), undefined)
  assert.match(paths[0], /memory-0123456789/)
}
