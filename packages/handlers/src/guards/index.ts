export { type AtMostOnceOptions, atMostOnce } from './at-most-once.ts'
export { type BudgetOptions, budget } from './budget.ts'
export { type FixedArgumentsOptions, fixedArguments } from './fixed-arguments.ts'
export {
  type CallLimitOptions,
  callLimit,
  type RateLimitOptions,
  rateLimit,
  type TokenBudgetOptions,
  tokenBudget,
} from './limits.ts'
export { allowTools, denyTools, type ToolListOptions } from './lists.ts'
export { type PathGuardOptions, pathGuard } from './path-guard.ts'
export { type RequireApprovalOptions, requireApproval } from './require-approval.ts'
export { type RequireOrderOptions, requireOrder } from './require-order.ts'
export { type SchemaCheckOptions, schemaCheck } from './schema-check.ts'
