import { deepStrictEqual } from 'node:assert'
import { createGate } from '@reins/core'
import * as fc from 'fast-check'
import { messageOf } from '../terminal.ts'
import { LAWS, type Law } from './laws.ts'
import { type AgentLoop, bareLoop, bedrockOverMsw, type MakeGate, observe } from './observe.ts'
import { expected, type History } from './reference.ts'

export interface LawOptions {
  /** The same seed generates the same cases. The default is 1. */
  readonly seed?: number
  /** Cases for each law, straight through the gate. The default is 200. */
  readonly runs?: number
  /** Further cases for each law, through the Bedrock agent and MSW. The default is 5. */
  readonly agentRuns?: number
  /** Builds the gate under test. The default is `createGate`. */
  readonly gate?: MakeGate
}

export interface LawResult {
  readonly law: string
  /** The cases that passed, before any failure. */
  readonly runs: number
  readonly agentRuns: number
  /** The smallest case that breaks the law, and how the gate differed from the reference. */
  readonly failure?: string
}

async function check({ trials, compares }: Law, loop: AgentLoop, gate: MakeGate, seed: number, numRuns: number) {
  const view = ({ fates, end }: History) => ({
    end,
    calls: fates.map((fate) => Object.fromEntries(compares.map((part) => [part, fate[part]]))),
  })
  let passed = 0
  let broken = false
  const property = fc.property(trials, async (trial) => {
    try {
      deepStrictEqual(view(await observe(trial, loop, gate)), view(expected(trial)))
      if (!broken) passed++
    } catch (error) {
      broken = true
      throw error
    }
  })
  const failure = await fc.assert(property, { seed, numRuns }).then(
    () => undefined,
    (error: Error) => `${error.message}\n${messageOf(error.cause)}`,
  )
  return { passed, failure }
}

/** Compares the gate with a reference evaluator on generated handlers and calls, one property for each law. */
export async function checkLaws(options: LawOptions = {}): Promise<LawResult[]> {
  const { seed = 1, runs = 200, agentRuns = 5, gate = createGate } = options
  const results: LawResult[] = []
  for (const law of LAWS) {
    const direct = await check(law, bareLoop, gate, seed, runs)
    const viaAgent =
      direct.failure || !agentRuns ? undefined : await check(law, bedrockOverMsw, gate, seed + 1, agentRuns)
    const failure = direct.failure ?? viaAgent?.failure
    results.push({ law: law.name, runs: direct.passed, agentRuns: viaAgent?.passed ?? 0, failure })
  }
  return results
}
