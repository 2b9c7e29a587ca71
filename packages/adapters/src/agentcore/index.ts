export { type AgentCoreHandler, agentCoreHandler } from './handler.ts'
export type { AgentCoreHandlerOptions, AgentCoreReply } from './invoke.ts'
