export { type AdapterCheck, adapterSuite } from './adapter-suite/index.ts'
export { type CheckOptions, checkHandlers } from './check/check.ts'
export { formatCheck } from './check/format.ts'
export type { CheckReport, Finding, Note } from './check/report.ts'
export {
  type AllSessions,
  type Config,
  type ConfigSource,
  type ConfigTool,
  type Invariant,
  type LoadedConfig,
  loadConfig,
  type Samples,
  type SessionFacts,
} from './config.ts'
export type { AgentSetup, Host, HostAgent, HostOptions, HostSession, SendOptions, Stop } from './hosts/host.ts'
export type { Fault, ModelRequest, Reply, ScriptedCall, Turn, Turns } from './model/script.ts'
export { type ScriptedModel, type ScriptedModelOptions, scriptedModel } from './model/scripted-model.ts'
export { type ReplayOptions, replay } from './replay/replay.ts'
export type { ReplayReport } from './replay/report.ts'
export type { CallVerdict } from './replay/verdicts.ts'
export { formatHtml } from './report/html.ts'
export { formatJunit } from './report/junit.ts'
export { formatResult } from './scenario/format.ts'
export type { ScenarioResult } from './scenario/play.ts'
export { type RunOptions, type RunReport, runScenarios } from './scenario/run.ts'
export type { ScenarioInput } from './scenario/schema.ts'
export type { TraceEntry } from './scenario/trace.ts'
export { type StoreCheck, storeSuite } from './store-suite.ts'
