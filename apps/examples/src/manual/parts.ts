import { createGate } from '@reins/core'
import { requireApproval } from '@reins/handlers'
import { scriptedModel } from '@reins/simulator'

export const gate = createGate({ handlers: [requireApproval({ tools: 'refund' })] })

// This stand-in model calls the tool, and then repeats its result.
export const script = scriptedModel([{ calls: [{ name: 'refund', input: { amount: 250 } }] }, ({ told }) => told])
