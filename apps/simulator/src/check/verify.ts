import { type ConfigSource, loadConfig } from '../config.ts'
import type { LoadedScenario } from '../scenario/load.ts'
import type { ScenarioResult } from '../scenario/play.ts'
import { examineAfresh } from './examine.ts'
import { hiddenState, ROUNDS_TO_BE_SURE } from './hidden-state.ts'

/** Adds a failure for each finding of the kinds under the scenario's `check`. */
export async function verify(
  { scenario, locate }: LoadedScenario,
  played: ScenarioResult,
  config: ConfigSource,
): Promise<ScenarioResult> {
  const subject = { load: () => loadConfig(config) }
  const kinds = scenario.check ?? []
  const flaws = (await examineAfresh(scenario, subject)).flaws.filter(({ kind }) => kinds.includes(kind))
  if (kinds.includes('hidden-state'))
    flaws.push(...(await hiddenState(scenario, subject, new Set(), ROUNDS_TO_BE_SURE)))
  const found = flaws
    .filter((flaw, i) => flaws.findIndex(({ key }) => key === flaw.key) === i)
    .map(({ message, kind }) => ({ where: locate(['check']), message, expected: [], actual: [kind] }))
  return { ...played, passed: played.passed && found.length === 0, failures: [...played.failures, ...found] }
}
