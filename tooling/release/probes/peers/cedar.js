import { CedarAuthorization } from '@reins/handlers/cedar'
import { paysOnlyTheSmallOne } from '../refunds.js'

const policies = 'permit (principal, action, resource) when { context.input.amount <= 100 };'

export const probe = () => paysOnlyTheSmallOne({ handlers: [new CedarAuthorization({ policies })] })
