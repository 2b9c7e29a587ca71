// A rule's boundary is written in its source, and chance would never land on it.
import { readFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { generateSync } from 'json-schema-faker'
import type { ConfigSource, LoadedConfig } from '../config.ts'
import { POINTS } from '../scenario/wrap.ts'

export interface Constants {
  readonly numbers: readonly number[]
  /** Those that something is compared with, directly or by name. */
  readonly limits: readonly number[]
  readonly strings: readonly string[]
  /** Texts that a rule searches for, and matches of its regular expressions. */
  readonly needles: readonly string[]
  /** More matches of those expressions, and the words in them, so that each alternative has one. */
  readonly matches: readonly string[]
}

const MAX_FILES = 50
const MAX_CONSTANTS = 200
const NUMBER = /(?<![\w.$])\d[\d_]*(?:\.\d+)?(?:e\d+)?(?![\w$])/g
const COMPARED = /(?:(?<![=-])>=?|<=?|[=!]==?|decimal\(")\s*([\w.$]+)|(?<![\w.$])([\w.$]+)\s+(?=[<>]=? )/g
const NAMED = /(?<![\w$])([\w$]+)\s*[:=]\s*(\d[\d_.]*)/g
const STRING = /(['"`])((?:(?!\1)[^\\\n])*)\1/g
const SOUGHT = /\.(?:includes|startsWith|endsWith|indexOf|match)\((['"`])([^\\\n]+?)\1/g
const REGEX =
  /(?<=(?:[(=,:!>&|?[]|\breturn)\s*)\/(?![*/])((?:\\.|\[[^\]\n]*\]|[^/\\[\n])+)\/[dgimsuvy]*(?=[.,);\]\r\n]| *})/g
const BUILT_REGEX = /\bRegExp\((['"`])(.+?)\1/g
const MATCH_SEEDS = [2, 3, 4, 5, 6, 7]
/** Sentences, which are reasons or prompts, templates, package names and the types of a schema. */
const NO_VALUE = / .*[.?]$|\$\{|^@reins\/|^node:|^(?:object|array|string|number|integer|boolean)$/
const IDENTIFIER = /(?<![\w.+@-])(?=[\w.+-]{0,40}[\d@])\w[\w.+@-]*\w/g
const LOCAL_FILE = /(?<=['"`}])(?:\.{0,2}\/[\w./-]+|[\w./-]+\.cedar)(?=['"`])/g

/** The numbers and short strings in the config, the local files that it names, and its handlers and invariants. */
export async function constantsOf(
  source: ConfigSource,
  { handlers, invariants = {}, samples = {} }: LoadedConfig,
): Promise<Constants> {
  const texts = typeof source === 'string' ? await localSources(resolve(source)) : [String(source)]
  texts.push(...Object.values(invariants).map(String))
  for (const handler of handlers) {
    texts.push(...POINTS.map((point) => String(handler[point] ?? '')))
    texts.push(
      ...Object.values(handler)
        .filter((value) => typeof value === 'number')
        .map(String),
    )
  }
  const text = texts.join('\n')
  const read = (digits = '') => Number(digits.replaceAll('_', '') || Number.NaN)
  const numbers = [...text.matchAll(NUMBER)].map(([digits]) => read(digits))
  const operands = [...text.matchAll(COMPARED)].map(([, right, left]) => right ?? left)
  const names = new Set(operands.map((operand) => operand?.split('.').at(-1)))
  const named = [...text.matchAll(NAMED)].flatMap(([, name, digits]) => (names.has(name) ? digits : []))
  const strings = [...text.matchAll(STRING)].map((match) => match[2] ?? '')
  // A model copies addresses and ids from what the user and the tools have said.
  strings.push(...(textsIn([samples.prompts, samples.results]).join(' ').match(IDENTIFIER) ?? []))
  const patterns = new Set([
    ...[...text.matchAll(REGEX)].map(([, pattern = '']) => pattern),
    ...[...text.matchAll(BUILT_REGEX)].map(([, , quoted = '']) => quoted.replaceAll('\\\\', '\\')),
  ])
  const some = <T>(values: T[]): T[] => [...new Set(values)].slice(0, MAX_CONSTANTS)
  return {
    numbers: some(numbers.filter(Number.isFinite)),
    limits: some([...operands, ...named].map(read).filter(Number.isFinite)),
    needles: some([
      ...[...text.matchAll(SOUGHT)].map((match) => match[2] ?? ''),
      ...[...patterns].flatMap((pattern) => matchOf(pattern, 1)),
    ]),
    matches: some([
      ...[...patterns].flatMap(wordsIn),
      ...MATCH_SEEDS.flatMap((seed) => [...patterns].flatMap((pattern) => matchOf(plainer(pattern), seed))),
    ]),
    strings: some(strings.filter((value) => /^.{1,40}$/.test(value) && !NO_VALUE.test(value))),
  }
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : []
}

/** Without the runs of any space or any character, for which a generator would make up noise. */
function plainer(pattern: string): string {
  return pattern.replace(/(?:\\s|(?<!\\)\.)\*\??/g, '').replace(/\\s\+?/g, ' ')
}

function wordsIn(pattern: string): string[] {
  return pattern.replace(/\\.|\[[^\]]*\]|\{[^}]*\}/g, ' ').match(/[a-z][\w-]+/gi) ?? []
}

function matchOf(pattern: string, seed: number): string[] {
  try {
    return [String(generateSync({ type: 'string', pattern }, { seed }))]
  } catch {
    // It only looked like a regular expression.
    return []
  }
}

async function localSources(entry: string): Promise<string[]> {
  const files = new Set([entry])
  const texts: string[] = []
  for (const file of files) {
    const spellings = [file, file.replace(/js$/, 'ts'), `${file}.ts`, `${file}.js`, join(file, 'index.ts')]
    for (const path of spellings.filter((each) => /\.(m?[jt]s|cedar)$/.test(each))) {
      const text = await readFile(path, 'utf8').catch(() => undefined)
      if (text === undefined) continue
      texts.push(text)
      for (const [named] of text.matchAll(LOCAL_FILE)) if (files.size < MAX_FILES) files.add(join(dirname(path), named))
      break
    }
  }
  return texts
}
