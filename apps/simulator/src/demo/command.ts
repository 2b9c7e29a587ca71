import { stripVTControlCharacters } from 'node:util'
import { checkLaws, type LawResult } from '../properties/check-laws.ts'
import { formatResult } from '../scenario/format.ts'
import type { ScenarioResult } from '../scenario/play.ts'
import { runScenarios } from '../scenario/run.ts'
import type { TraceEntry } from '../scenario/trace.ts'
import { paint, print, printJson, visibleLines } from '../terminal.ts'
import { SCENES } from './scenes.ts'
import { SUPPORT } from './support.ts'

const SEED = 1
/** The trace escapes line breaks. These messages are our own, and read better with them. */
const UNDER_MESSAGE = ' '.repeat(22)
const EXAMPLE = 'apps/examples/src/airline'
const POLICY_FILE = 'apps/examples/src/cedar-support/policy.cedar'

const INTRODUCTION = `Reins puts your rules between an agent and its tools. Below, a scripted model drives a real agent
through the real Bedrock client. Nothing needs credentials or a network.`

const NEXT = `  npm run sim -- run ${EXAMPLE}.yaml -c ${EXAMPLE}.config.ts
  npm run sim -- replay ${EXAMPLE}.jsonl -c ${EXAMPLE}.config.ts
In a clone of Reins, those test an airline's handlers on a scenario, then on a log.
In your own project, \`npx reins-sim init\` writes a config and a scenario to start from.`

/** Keeps the calls, what was made of them and the answers, so that the whole demo fits two screens. */
function essentials(entry: TraceEntry): TraceEntry[] {
  if (entry.type === 'model') return entry.reply.calls ? [entry] : []
  if (entry.type !== 'judgement') return entry.type === 'answer' ? [entry] : []
  const acted = entry.verdicts.filter(({ action, replay }) => action !== 'proceed' && !replay)
  const { result } = entry
  if (!result || result.outcome === 'paused') return [{ ...entry, verdicts: acted, result: undefined }]
  // One skipped handler shows the short-circuit. A longer list would bury the verdict.
  return [{ ...entry, verdicts: acted, result: result.skipped.length > 1 ? { ...result, skipped: [] } : result }]
}

function printScene(result: ScenarioResult): void {
  const lines = formatResult({ ...result, where: '', trace: result.trace.flatMap(essentials) }).split('\n')
  print()
  // Each turn here has one call, so the row that says which call is being judged adds nothing.
  for (const line of lines.filter((each) => !stripVTControlCharacters(each).startsWith('  gate '))) {
    print(line.trimEnd().replaceAll('\\n', `\n${UNDER_MESSAGE}`))
  }
}

function printPolicy(policy: string): void {
  print(`\n${paint('bold', 'A Cedar policy')} ${paint('dim', POLICY_FILE)}`)
  for (const line of policy.split('\n').filter(Boolean)) print(`  ${line}`)
}

function printLaws(laws: readonly LawResult[]): void {
  print(`\n${paint('bold', `Generated handlers and calls, compared with a reference evaluator (seed ${SEED})`)}`)
  const width = Math.max(...laws.map(({ law }) => law.length))
  for (const { law, runs, agentRuns, failure } of laws) {
    const mark = failure ? paint('red', 'FAIL') : paint('green', 'PASS')
    print(`${mark} ${law.padEnd(width)}  ${paint('dim', `${runs} cases, and ${agentRuns} through the agent`)}`)
    if (failure) print(visibleLines(failure))
  }
}

/** Resolves to the exit code: 1 if a scene or a law did not hold. */
export async function demoCommand({ json }: { json?: boolean }): Promise<number> {
  if (!json) print(INTRODUCTION)
  const scenarios: ScenarioResult[] = []
  for (const { policy, config, scenario } of [SUPPORT, ...SCENES]) {
    if (policy && !json) printPolicy(policy)
    const report = await runScenarios([scenario], { config, onResult: json ? undefined : printScene })
    scenarios.push(...report.scenarios)
  }
  const laws = await checkLaws({ seed: SEED, runs: 100, agentRuns: 3 })
  const passed = scenarios.every((scenario) => scenario.passed) && laws.every(({ failure }) => !failure)
  if (json) printJson({ passed, scenarios, laws })
  else {
    printLaws(laws)
    print(`\n${paint('bold', 'Try next')}\n${NEXT}`)
  }
  return passed ? 0 : 1
}
