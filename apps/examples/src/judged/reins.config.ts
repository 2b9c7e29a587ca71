import { steering } from '@reins/handlers'
import type { Config } from '@reins/simulator'

export default {
  handlers: [
    'shop.cedar',
    steering({ guidance: 'Look an order up before refunding it. Never promise a delivery date.' }),
    'Ask a person before any refund over 50 euros.',
  ],
} satisfies Config
