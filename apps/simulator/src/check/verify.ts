import { type ConfigSource, loadConfig } from '../config.ts'
import type { Failure } from '../scenario/expectations.ts'
import type { LoadedScenario } from '../scenario/load.ts'
import { examineAfresh } from './examine.ts'
import { hiddenState, ROUNDS_TO_BE_SURE } from './hidden-state.ts'

/** A failure for each finding of the kinds under the scenario's `check`. No framework has a part in it. */
export async function verify({ scenario, locate }: LoadedScenario, config: ConfigSource): Promise<Failure[]> {
  const subject = { load: () => loadConfig(config) }
  const kinds = scenario.check ?? []
  const flaws = (await examineAfresh(scenario, subject)).flaws.filter(({ kind }) => kinds.includes(kind))
  if (kinds.includes('hidden-state'))
    flaws.push(...(await hiddenState(scenario, subject, new Set(), ROUNDS_TO_BE_SURE)))
  return flaws
    .filter((flaw, i) => flaws.findIndex(({ key }) => key === flaw.key) === i)
    .map(({ message, kind }) => ({ where: locate(['check']), message, expected: [], actual: [kind] }))
}
