// The shop's tools. They change nothing but a list of refunds in memory.
import { type BedrockTool, tool } from '@reins/adapters/bedrock'
import type { BackgroundTool } from '@reins/core'
import { z } from 'zod'
import { usd } from './usd.ts'

export const orderTotal = (order: unknown): number => (order === '2077' ? 4800 : 249)

const refundInput = z.object({ order: z.string(), amount: z.number().positive(), currency: z.literal('USD') })

export interface Tools {
  readonly forAgent: readonly BedrockTool<never>[]
  readonly forBackground: readonly BackgroundTool[]
}

export function shopTools(): Tools {
  const refunds: z.infer<typeof refundInput>[] = []

  function refund(input: z.infer<typeof refundInput>): string {
    refunds.push(input)
    return `Refunded ${usd(input.amount)} for order ${input.order}.`
  }

  function lookUp({ order }: { order: string }): string {
    const paid = refunds.filter((each) => each.order === order).map(({ amount }) => usd(amount))
    const total = usd(orderTotal(order))
    return `Order ${order} came to ${total} and has been delivered. Refunds so far: ${paid.join(' and ') || 'none'}.`
  }

  return {
    forAgent: [
      tool({ name: 'look_up_order', inputSchema: z.object({ order: z.string() }), run: lookUp }),
      tool({ name: 'issue_refund', inputSchema: refundInput, run: refund }),
      tool({
        name: 'send_email',
        inputSchema: z.object({ to: z.string(), subject: z.string(), body: z.string() }),
        run: ({ to }) => `Sent the email to ${to}.`,
      }),
      tool({
        name: 'delete_account',
        inputSchema: z.object({ account: z.string() }),
        run: ({ account }) => `Deleted account ${account}.`,
      }),
    ],
    forBackground: [
      {
        name: 'issue_refund',
        inputSchema: z.toJSONSchema(refundInput),
        parse: (input) => refundInput.parse(input),
        run: (input) => refund(refundInput.parse(input)),
      },
    ],
  }
}
