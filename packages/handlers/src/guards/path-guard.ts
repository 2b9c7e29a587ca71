import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import type { Handler } from '@reins/core'
import { lstatSync, readlinkSync, realpathSync } from '../builtins.ts'
import { loadPicomatch } from '../libraries.cjs'
import { checkOptions, oneOf, type Rule, refuse, required, TEXT } from '../options.ts'
import { leavesAt, PATHS } from './argument-paths.ts'
import { TOOL_GUARD, type ToolGuardOptions, toolGuard } from './guard.ts'
import { ASKING, type AskingOptions, readOtherwise } from './otherwise.ts'

export interface PathGuardOptions extends ToolGuardOptions, AskingOptions {
  /** The arguments that hold a file's path. Each call must have at least one of them. */
  readonly arguments: string | readonly string[]
  /** The folder that paths must stay in. A relative one starts at the working directory. */
  readonly inside: string
  /** Further folders that are in bounds, even below an exception. They need not exist, and a link to one does not count. */
  readonly alsoInside?: readonly string[]
  /** What is out of bounds even there: a name or a glob for one, at any depth, or a path that starts at `inside`. */
  readonly except?: readonly string[]
  /** The default is `'ask'`. */
  readonly otherwise?: 'ask' | 'deny'
}

const TEXTS: Rule = [(value) => Array.isArray(value) && value.every(TEXT[0]), 'an array of names and paths']
const RULES = {
  ...TOOL_GUARD,
  arguments: required(PATHS),
  inside: required(TEXT),
  alsoInside: TEXTS,
  except: TEXTS,
  otherwise: oneOf('ask', 'deny'),
  ...ASKING,
}

const MAX_LENGTH = 4096

/** Where a write to an absolute path would land, with every link followed. The file and its folders need not exist. */
function destination(path: string): string {
  try {
    return realpathSync.native(path)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error
  }
  const folder = destination(dirname(path))
  const file = join(folder, basename(path))
  if (!lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file
  return destination(startingAt(dirname(file), readlinkSync(file)))
}

/** Unlike `resolve`, it keeps each `..`, which after a link leads to the parent of the link's target. */
const startingAt = (folder: string, path: string): string => (isAbsolute(path) ? path : `${folder}${sep}${path}`)

/** The names that lead from the folder down to the path, or nothing if the path is not in it. */
function stepsFrom(folder: string, path: string): string[] | undefined {
  const way = relative(folder, path)
  const steps = way.split(sep)
  return steps[0] === '..' || isAbsolute(way) ? undefined : steps
}

/** Letter case is ignored, as macOS and Windows ignore it. */
function readException(entry: string, root: string): (path: string) => boolean {
  const text = entry.trim().replace(/(?<=.)\/+$/, '')
  const isName = basename(text) === text
  if (/^[~!]/.test(text) || (!isName && text.includes('*'))) {
    refuse('pathGuard', `except takes names, globs for one name, and plain paths, and "${entry}" is none of them`)
  }
  const matches = loadPicomatch()(text, { dot: true, nocase: true })
  return (path) => {
    if (isName && stepsFrom(root, path)?.some((step) => matches(step))) return true
    // The entry may itself be a link to another place in the folder.
    return stepsFrom(destination(resolve(root, text)).toLowerCase(), path.toLowerCase()) !== undefined
  }
}

/**
 * Keeps the files that a tool names inside one folder. It looks at the disk, so it must run on the tool's machine. It
 * also objects to a file with other hard links, and to a path that starts with `~` or `file:`. A relative path starts
 * at `invocationState.cwd`, or else at the working directory. `except` ignores letter case, and applies afresh in each
 * of `alsoInside`.
 */
export function pathGuard(options: PathGuardOptions): Handler {
  checkOptions('pathGuard', options, RULES)
  const names = [options.arguments].flat()
  const root = destination(resolve(options.inside))
  if (!lstatSync(root, { throwIfNoEntry: false })?.isDirectory()) refuse('pathGuard', `${root} is not a folder`)
  // The longest comes first, so that a path belongs to the innermost folder around it.
  const folders = [root, ...(options.alsoInside ?? []).map((folder) => resolve(root, folder))]
    .sort((a, b) => b.length - a.length)
    .map((path) => ({ path, exceptions: (options.except ?? []).map((entry) => readException(entry, path)) }))
  const folderOf = (path: string) => folders.find((folder) => stepsFrom(folder.path, path))
  const isProtected = (path: string): boolean => folderOf(path)?.exceptions.some((covers) => covers(path)) === true
  const respond = readOtherwise('pathGuard', options.otherwise ?? 'ask', options)

  function problemWith(path: unknown, cwd: string): string | undefined {
    if (typeof path !== 'string' || path === '' || path.length > MAX_LENGTH)
      return 'A path is empty, too long or not text.'
    const shown = JSON.stringify(path)
    // Tools differ in whether they trim a path, and expand `~` or a URL.
    if (/^~|^file:|\0/i.test(path) || path !== path.trim()) return `It is unclear which file ${shown} is.`
    // They also differ in whether they drop `..` before they follow links.
    const tidied = resolve(cwd, path)
    const targets = [destination(tidied), destination(startingAt(cwd, path))]
    if (targets.some((target) => !folderOf(target))) return `${shown} leads outside ${JSON.stringify(root)}.`
    if ([tidied, ...targets].some(isProtected)) return `${shown} is protected.`
    const files = targets.map((target) => lstatSync(target, { throwIfNoEntry: false }))
    if (files.some((file) => file?.isFile() && file.nlink > 1)) return `${shown} is a hard link to another file.`
    return undefined
  }

  return toolGuard('pathGuard', options, [], (event) => {
    const given = event.invocationState.cwd
    const cwd = typeof given === 'string' ? resolve(given) : process.cwd()
    const paths = names.flatMap((name) => leavesAt(event.toolUse.input, name))
    if (paths.length === 0) return respond(event, `The call names no file in ${names.join(' or ')}.`)
    const problems = paths.map(({ value }) => problemWith(value, cwd))
    return respond(event, problems.find(Boolean))
  })
}
