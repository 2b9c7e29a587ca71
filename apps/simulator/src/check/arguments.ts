import { format, type Schema } from '@cfworker/json-schema'
import type { Json, ToolInput } from '@reins/core'
import * as fc from 'fast-check'
import { generateSync, type JsonSchema } from 'json-schema-faker'
import type { ConfigTool } from '../config.ts'
import { clip, messageOf } from '../terminal.ts'
import type { Constants } from './constants.ts'
import { embed, FILLERS, picker, someDice } from './embedding.ts'
import type { Note } from './report.ts'
import { schemaOf, type ToolSchema } from './tool-schema.ts'
import { candidatesFor } from './values.ts'

export type Input = Record<string, Json>

export interface ToolArguments {
  readonly name: string
  /** Empty if no valid arguments could be made. */
  readonly valid: readonly Input[]
  /** Empty unless they were asked for. */
  readonly malformed: readonly Input[]
  readonly notes: readonly Note[]
}

/** A keyword that refuses more than this share of the tries hides part of the schema from the check. */
const TOLERATED_SHARE = 0.25
const DICE = someDice(61)
const ONE_IN_TEN = Array.from({ length: 10 }, (_, i) => i === 0)
const WRONG: readonly Json[] = [null, 'text', '1', -1, 1e12, true, [], {}]

/** Makes `tries` sets of arguments and keeps those that the schema accepts. */
type ArgumentSource = (seed: number, tries: number) => Promise<ToolArguments>

/** One source serves a whole check, since the boundary values of a schema take long to find. */
export function argumentSource(tool: ConfigTool, constants: Constants, malformed: boolean): ArgumentSource {
  const schema = schemaOf(tool)
  const generate = generator(schema, constants)
  return async (seed, tries) => {
    const { valid, notes } = await validArguments(tool, generate, seed, tries)
    return { name: tool.name, valid, malformed: malformed ? await malform(schema, valid, seed) : [], notes }
  }
}

async function validArguments(
  tool: ConfigTool,
  generate: ReturnType<typeof generator>,
  seed: number,
  tries: number,
): Promise<Pick<ToolArguments, 'valid' | 'notes'>> {
  const { name } = tool
  const schema = schemaOf(tool)
  const valid: Input[] = []
  const obstacles = new Map<string, number>()
  const formats = new Set<string>()
  for (const dice of await fc.sample(DICE, { seed, numRuns: tries })) {
    const [draw = 0] = dice
    let obstacle: string | undefined
    try {
      const examples: Input[] = schema.json.examples ?? []
      const example = draw % 4 === 0 ? examples[(draw >> 2) % examples.length] : undefined
      let input = example ?? generate(dice, formats)
      // A boundary may break a rule between several values.
      if (!(await schema.tryParse(input))) input = generate(dice)
      const keyword = schema.broken(input).at(-1)
      if (keyword) obstacle = `the keyword ${keyword}`
      else await schema.parse(input).then(() => valid.push(input))
    } catch (error) {
      obstacle = `an error (${clip(messageOf(error), 200)})`
    }
    if (obstacle) obstacles.set(obstacle, (obstacles.get(obstacle) ?? 0) + 1)
  }
  const problems = [...formats].map(
    (unknown) => `The format "${unknown}" is not known, so ${name} gets any text there.`,
  )
  if (tries - valid.length > tries * TOLERATED_SHARE) {
    const worst = [...obstacles]
      .sort((a, b) => b[1] - a[1])
      .slice(0, 3)
      .map(([obstacle]) => obstacle)
    const [how, effect] = valid.length > 0 ? ['often', 'part of it may be untested'] : ['always', 'it was never called']
    problems.push(`Generating arguments for ${name} ${how} failed on ${worst.join(' or ')}, so ${effect}.`)
  }
  const notes = problems.map(
    (problem): Note => ({
      kind: 'schema',
      tool: name,
      message: `${problem} If the schema is right, add \`examples\` to it.`,
    }),
  )
  return { valid, notes }
}

/** With `formats`, most leaves are replaced by boundary values, and formats that nothing checks are added to it. */
function generator(
  { json }: ToolSchema,
  constants: Constants,
): (dice: readonly number[], formats?: Set<string>) => Input {
  // The library reads draft 4's `exclusiveMaximum: false` as the bound 0.
  const withoutFlags = (key: string, value: unknown): unknown =>
    /^exclusiveM(in|ax)imum$/.test(key) && typeof value === 'boolean' ? undefined : value
  const source: JsonSchema = JSON.parse(JSON.stringify(json, withoutFlags))
  const candidates = new Map<string, unknown[][]>()
  const known = [...constants.needles, ...constants.matches]
  return ([seed, ...dice], formats) => {
    const pick = picker(dice)
    const outputTransform = (value: unknown, node: JsonSchema): unknown => {
      const leaf = (typeof node === 'object' ? node : {}) as Schema
      if (!formats || leaf.enum || 'const' in leaf) return value
      if (typeof value === 'object' || typeof value === 'boolean') return pick([value, ...(leaf.examples ?? [])])
      const unknown = typeof value === 'string' && leaf.format && !leaf.pattern && !(leaf.format in format)
      if (unknown && leaf.examples?.length) return pick(leaf.examples)
      if (unknown) formats.add(leaf.format as string)
      const isFreeText = typeof value === 'string' && !leaf.format && !leaf.pattern
      if (isFreeText && known.length > 0 && pick(ONE_IN_TEN)) return embed(pick(known), pick(FILLERS), pick)
      const key = JSON.stringify(leaf)
      if (!candidates.has(key)) candidates.set(key, candidatesFor(leaf, constants))
      return pick(pick([[value], ...(candidates.get(key) ?? [])]))
    }
    const options = {
      seed,
      outputTransform,
      optionalsProbability: pick([0, 0.5, 0.5, 1]),
      maxDefaultItems: pick([1, 3, 3, 12]),
      maxDepth: 8,
      refDepthMax: 3,
      // The library's own range ends at today's date, and a seed must mean the same tomorrow.
      minDateTime: '2020-01-01',
      maxDateTime: '2035-12-31',
    }
    return JSON.parse(JSON.stringify(generateSync(source, options)))
  }
}

async function malform(schema: ToolSchema, valid: readonly Input[], seed: number): Promise<Input[]> {
  if (valid.length === 0) return []
  const dice = await fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.nat(WRONG.length + 2))), { seed, numRuns: valid.length })
  const malformed: Input[] = []
  for (const [i, [place, wrong]] of dice.entries()) {
    const input = structuredClone(valid[i]) as Input
    const slots = [...slotsOf(input), [input, 'unexpected'] as const]
    const [holder, key] = slots[place % slots.length] as [ToolInput, string]
    holder[key] = WRONG[wrong]
    const broken = JSON.parse(JSON.stringify(input))
    if (!(await schema.tryParse(broken))) malformed.push(broken)
  }
  return malformed
}

function slotsOf(value: unknown): (readonly [holder: object, key: string])[] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, item]) => [[value, key] as const, ...slotsOf(item)])
}
