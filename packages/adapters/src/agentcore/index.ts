export { type AgentCoreHandler, type AgentCoreRefusal, agentCoreHandler } from './handler.ts'
export type { AgentCoreHandlerOptions, AgentCoreReply } from './invoke.ts'
