import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { DetailedError } from '@cedar-policy/cedar-wasm/nodejs'
import { checkJson } from './json.ts'
import { refuse } from './options.ts'

export interface Source {
  /** The file's path, or else the option's name. */
  readonly label: string
  readonly text: string
}

type Kind = 'policies' | 'entities' | 'schema'

const PATHS: Readonly<Record<Kind, RegExp>> = {
  policies: /^[^\n;]*\.cedar$/i,
  entities: /^(?!\s*[[{])[^\n]*$/,
  schema: /^[^\n;]*\.(cedarschema|json)$/i,
}

export function readSource(kind: Kind, given: string, directory: string): Source {
  const isPath = PATHS[kind].test(given)
  const label = isPath ? resolve(directory, given) : kind
  try {
    const bytes = isPath ? readFileSync(label) : Buffer.from(given)
    return { label, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n') }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') refuse(`${label} is not UTF-8. Save it as UTF-8.`, error)
    return refuse(`cannot read the ${kind} file ${label}: ${code === 'ENOENT' ? 'it does not exist' : message}.`, error)
  }
}

export function parseJson({ label, text }: Source): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    return refuse(`${label} is not JSON: ${(error as Error).message}`, error)
  }
}

export function checkData(label: string, data: unknown): void {
  try {
    checkJson(data, '')
  } catch (error) {
    refuse(`${label}: the value at ${(error as Error).message}.`)
  }
}

/** `file:line:column` of an index into the text. */
export function place({ label, text }: Source, index: number): string {
  const lines = text.slice(0, index).split('\n')
  return `${label}:${lines.length}:${(lines.at(-1) as string).length + 1}`
}

export function explain({ message, help, sourceLocations }: DetailedError): string {
  return [message.replace(/^for policy `\w+`, /, ''), sourceLocations?.[0]?.label, help].filter(Boolean).join('; ')
}

/** Cedar counts bytes, from the start of what it was given: `from` is where that begins in the source. */
export function located(source: Source, error: DetailedError, from = 0): string {
  const start = error.sourceLocations?.[0]?.start
  // In a JSON source a position refers to one string inside it.
  if ((start === undefined && from === 0) || /^\s*[[{]/.test(source.text)) return `${source.label}: ${explain(error)}`
  const before = Buffer.from(source.text.slice(from)).toString('utf8', 0, start ?? 0)
  return `${place(source, from + before.length)}: ${explain(error)}`
}

export function refuseErrors(source: Source, errors: readonly DetailedError[]): never {
  return refuse(errors.map((error) => located(source, error)).join('\n'))
}
