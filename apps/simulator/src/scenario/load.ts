import { readdir, readFile, stat } from 'node:fs/promises'
import { join, parse } from 'node:path'
import { ReinsError } from '@reins/core'
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments } from 'yaml'
import { z } from 'zod'
import { clip, messageOf } from '../terminal.ts'
import { type Path, type Scenario, scenarioSchema } from './schema.ts'

const MAX_BYTES = 4 * 1024 * 1024
// Editors and macOS leave such files beside the user's own: `.vscode/settings.json`, `._refunds.yaml`.
const HIDDEN = /(^|[/\\])\./

export interface LoadedScenario {
  readonly name: string
  readonly scenario: Scenario
  /** `file:line` of a key, or of the nearest thing around it that the file holds. */
  locate(path: Path): string
}

export function checkScenario(value: unknown, name: string, locate: LoadedScenario['locate']): LoadedScenario {
  const { data, error } = scenarioSchema.safeParse(value, { error: explain })
  if (data) return { name: data.name ?? name, scenario: data, locate }
  const problems = error.issues.slice(0, 10).map((issue) => {
    const key = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []
    return `${locate([...issue.path, ...key])}: ${z.core.toDotPath(issue.path) || 'scenario'}: ${issue.message}`
  })
  throw new ReinsError('invalid_input', problems.join('\n'))
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    const unknown = issue.keys.map((key) => JSON.stringify(key)).join(', ')
    return `unknown key ${unknown}. The keys here are ${Object.keys(issue.inst.shape).join(', ')}`
  }
  if (issue.code !== 'invalid_type') return undefined
  if (issue.input === undefined) return 'is missing'
  if (issue.input === null) return 'has no value'
  // In YAML, `DENIED: no` is a map and `5551234` is a number.
  if (issue.expected === 'string') return 'expected text. Put it in quotes if it is a number or holds a colon'
  return undefined
}

/** The scenarios of a file, one per YAML document, or of every YAML and JSON file under a folder. */
export async function loadScenarios(path: string): Promise<LoadedScenario[]> {
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw refusal(path, error.code === 'ENOENT' ? 'no such file or folder' : error.message)
  })
  if (found.size > MAX_BYTES) throw refusal(path, 'is over the limit of 4 MiB for a scenario file')
  const scenarios: LoadedScenario[] = []
  if (found.isDirectory()) {
    const names = await readdir(path, { recursive: true })
    for (const name of names.filter((each) => /\.(ya?ml|json)$/i.test(each) && !HIDDEN.test(each)).sort()) {
      scenarios.push(...(await loadScenarios(join(path, name))))
    }
  } else scenarios.push(...parseScenarios(await readText(path), path))
  if (scenarios.length === 0) throw refusal(path, 'holds no scenario')
  return scenarios
}

async function readText(file: string): Promise<string> {
  const bytes = await readFile(file)
  try {
    // YAML counts a lone carriage return as a line break, and the parser does not.
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n')
  } catch {
    throw refusal(file, 'is not UTF-8 text. Save it as UTF-8')
  }
}

// JSON is YAML, so one parser gives line numbers for both.
function parseScenarios(text: string, file: string): LoadedScenario[] {
  const lineCounter = new LineCounter()
  const at = (offset: number) => `${file}:${lineCounter.linePos(offset).line}`
  return parseAllDocuments(text, { lineCounter, merge: true, prettyErrors: false }).flatMap((document) => {
    const [problem] = [...document.errors, ...document.warnings]
    if (problem) {
      const source = text.split('\n')[lineCounter.linePos(problem.pos[0]).line - 1] ?? ''
      throw refusal(at(problem.pos[0]), `${problem.message}, in: ${clip(source, 80)}`)
    }
    const locate = (path: Path) => at(offsetOf(document, path))
    let value: unknown
    try {
      value = document.toJS()
      // An alias can point at what holds it.
      JSON.stringify(value)
    } catch (error) {
      throw refusal(locate([]), messageOf(error))
    }
    return value === null ? [] : checkScenario(value, parse(file).name, locate)
  })
}

function offsetOf(document: Document.Parsed, path: Path): number {
  let node: unknown = document.contents
  let offset = document.contents?.range[0] ?? 0
  for (const key of path) {
    // One item may stand in for a list of one.
    if (key === 0 && !isSeq(node)) continue
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined
    node = isSeq(node) ? node.items[Number(key)] : pair?.value
    const start = pair?.key ?? node
    if (!isNode(start)) break
    offset = start.range?.[0] ?? offset
  }
  return offset
}

export function refusal(where: string, problem: string): ReinsError {
  return new ReinsError('invalid_input', `${where}: ${problem}`)
}
