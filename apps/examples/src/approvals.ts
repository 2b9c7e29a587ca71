import type { BedrockRuntimeClient } from '@aws-sdk/client-bedrock-runtime'
import { BedrockAgent, tool } from '@reins/adapters/bedrock'
import { type Approval, createGate, deny, type Gate, type Handler, type Json, proceed } from '@reins/core'
import { HumanInTheLoop } from '@reins/handlers'
import { sqliteStore } from '@reins/stores/sqlite'
import { z } from 'zod'

export interface Bank {
  refund(amount: number, idempotencyKey: string): Promise<string>
  close(account: string, payTo: string, idempotencyKey: string): Promise<string>
}

export interface Setting {
  readonly gate: Gate
  readonly client: BedrockRuntimeClient
  readonly modelId: string
  readonly sessionId: string
  readonly principal: string
}

const secondFactor: Handler = {
  name: 'second-factor',
  beforeToolCall(event) {
    if (event.toolUse.name !== 'export_data') return proceed()
    const answer = event.interrupt<{ verified?: boolean } | null>({ name: 'verify', reason: 'Is the caller verified?' })
    return answer?.verified === true ? proceed() : deny('The caller could not be verified.')
  },
}

export function openGate(path: string, now = Date.now): Gate {
  const human = new HumanInTheLoop({ allowedTools: ['clerk', 'close_account', 'export_*'], enableTrust: true })
  return createGate({ handlers: [secondFactor, human], store: sqliteStore(path), approvalTtlMs: 86_400_000, now })
}

export function supportAgent(setting: Setting, bank: Bank): BedrockAgent {
  const refund = tool({
    name: 'refund',
    inputSchema: z.object({ amount: z.number().positive() }),
    run: ({ amount }, { idempotencyKey }) => bank.refund(amount, idempotencyKey),
  })
  const closeAccount = tool({
    name: 'close_account',
    inputSchema: z.object({ account: z.string() }),
    run({ account }, { interrupt, idempotencyKey }) {
      const payTo = interrupt<string>({ name: 'pay-to', reason: 'Where should the balance go?' })
      return bank.close(account, payTo, idempotencyKey)
    },
  })
  const exportData = tool({ name: 'export_data', inputSchema: z.object({}), run: () => 'Exported.' })
  const clerk = new BedrockAgent({ ...setting, systemPrompt: 'You handle refunds.', tools: [refund] })
  return new BedrockAgent({ ...setting, tools: [refund, closeAccount, exportData, clerk.asTool({ name: 'clerk' })] })
}

export async function review(gate: Gate, by: string, ask: (approval: Approval) => Promise<Json>): Promise<void> {
  for await (const approval of gate.pending()) {
    await gate.decide(approval.id, { response: await ask(approval), by, digest: approval.digest })
  }
}

export async function runToEnd(gate: Gate, agent: BedrockAgent, message: string, signal: AbortSignal) {
  let result = await agent.invoke(message, { signal })
  while (result.stopReason === 'interrupt') {
    await Promise.all(result.interrupts.map(({ id }) => gate.wait(id, { signal })))
    result = await agent.invoke([], { signal })
  }
  return result
}

export async function settle(gate: Gate, by: string, findReceipt: (approval: Approval) => Promise<string | undefined>) {
  const { approvals } = await gate.list({ status: 'running' })
  for (const approval of approvals) {
    const result = await findReceipt(approval)
    await gate.reconcile(approval.id, result === undefined ? { by, ran: false } : { by, ran: true, result })
  }
}

export async function revokeAll(gate: Gate, sessionId: string): Promise<void> {
  for await (const trust of gate.trusted({ sessionId })) await gate.revokeTrust(trust.id)
}
