import { z } from 'zod'
import { verify } from '../check/verify.ts'
import { type ConfigSource, loadConfig } from '../config.ts'
import { checkInstalled, HOST_NAMES, type HostName, hostByName } from '../hosts/by-name.ts'
import type { Failure } from './expectations.ts'
import { checkScenario, type LoadedScenario, loadScenarios } from './load.ts'
import { play, type ScenarioResult } from './play.ts'
import type { Path, ScenarioInput } from './schema.ts'
import type { Stage } from './session.ts'

export interface RunOptions extends Pick<Stage, 'transport' | 'realTools'> {
  readonly config: ConfigSource
  /** The framework to play each scenario on, or every one. The default is `bedrock`. */
  readonly host?: HostName | 'all'
  /** Called as each scenario ends. */
  readonly onResult?: (result: ScenarioResult) => void
}

export interface RunReport {
  readonly summary: { readonly scenarios: number; readonly passed: number; readonly failed: number }
  readonly scenarios: readonly ScenarioResult[]
}

/**
 * Plays files, folders and scenario objects in turn. Bad input rejects; a failed expectation is in the report. Names
 * that start with a dot are passed over in folders. A `worker` entry uses the session's handlers and does not retry, so
 * put `restart` before it to stand for another process.
 */
export async function runScenarios(
  sources: readonly (string | ScenarioInput)[],
  { config, onResult, host = 'bedrock', ...options }: RunOptions,
): Promise<RunReport> {
  const loaded: LoadedScenario[] = []
  for (const [i, source] of sources.entries()) {
    const locate = (path: Path) => z.core.toDotPath(['scenarios', i, ...path])
    if (typeof source === 'string') loaded.push(...(await loadScenarios(source)))
    else loaded.push(checkScenario(source, `Scenario ${i + 1}`, locate))
  }
  const scenarios: ScenarioResult[] = []
  const names = host === 'all' ? HOST_NAMES : [host]
  checkInstalled(names)
  const hosts = await Promise.all(names.map(async (hostName) => ({ hostName, host: await hostByName(hostName) })))
  for (const scenario of loaded) {
    let found: Failure[] | undefined
    for (const onHost of hosts) {
      const played = await play(scenario, { ...options, ...onHost, loadConfig: () => loadConfig(config) })
      found ??= scenario.scenario.check ? await verify(scenario, config) : []
      const result = {
        ...played,
        passed: played.passed && found.length === 0,
        failures: [...played.failures, ...found],
      }
      scenarios.push(result)
      onResult?.(result)
    }
  }
  const passed = scenarios.filter((result) => result.passed).length
  return { summary: { scenarios: scenarios.length, passed, failed: scenarios.length - passed }, scenarios }
}
