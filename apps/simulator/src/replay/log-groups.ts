// Which files the logs' paths stand for, and which of those belong together.
import { readdir, stat } from 'node:fs/promises'
import { join, resolve, sep } from 'node:path'

/** Files that are read as one, since a conversation may be spread over them. */
export interface Group {
  /** The path that the user gave. */
  readonly log: string
  readonly files: string[]
  /** What a Strands folder's path calls the session and the agent. */
  readonly id?: string
}

const IS_LOG = /\.(json|jsonl|ndjson)$/i
/** What Strands and Claude Code keep beside their messages. */
const BOOKKEEPING = new RegExp(
  [
    '/session_[^/]+/(session|agents/[^/]+/agent|multi_agents/.*)\\.json$',
    '/scopes/(multiAgent/|.*/manifest\\.json$)',
    '/(subagents/.*\\.meta|sessions-index)\\.json$',
    '/tool-results/',
  ].join('|'),
)
const SNAPSHOT = /^(.*?([^/]+)\/scopes\/agent\/([^/]+))\/snapshots\/(immutable_history\/)?snapshot_[^/]+\.json$/
const MESSAGE_FILE = /^(.*?session_([^/]+)\/agents\/agent_([^/]+)|.*)\/message_\d+\.json$/
const TRANSCRIPT = /^(.*?)(\/subagents\/.*)?\.jsonl$/

const withSlashes = (path: string): string => path.replaceAll(sep, '/')

const isFolder = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isDirectory() === true

async function logsIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true })
  return entries
    .filter((entry) => !entry.isDirectory() && IS_LOG.test(entry.name))
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((file) => !BOOKKEEPING.test(withSlashes(resolve(file))))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
}

/** Claude Code keeps a session's sub-agents in a folder beside its transcript. */
async function filesOf(log: string): Promise<string[]> {
  if (await isFolder(log)) return logsIn(log)
  const subAgents = join(log.replace(/\.jsonl$/, ''), 'subagents')
  return log.endsWith('.jsonl') && (await isFolder(subAgents)) ? [log, ...(await logsIn(subAgents))] : [log]
}

export async function groupsOf(logs: readonly string[]): Promise<Group[]> {
  const groups: Group[] = []
  const seen = new Set<string>()
  const byKey = new Map<string, Group>()
  for (const log of logs) {
    const files = await filesOf(log)
    if (files.length === 0) groups.push({ log, files })
    for (const file of files) {
      const path = withSlashes(resolve(file))
      const [, folder, session, agent] = SNAPSHOT.exec(path) ?? MESSAGE_FILE.exec(path.replace('/messages/', '/')) ?? []
      const [, transcript, subAgent] = TRANSCRIPT.exec(path) ?? []
      const key = folder ?? transcript ?? path
      const group = byKey.get(key)
      const isRepeat = seen.has(path)
      seen.add(path)
      // A plain log that is named twice counts twice.
      if (group && (folder || subAgent || !isRepeat)) {
        if (!isRepeat) group.files.push(file)
        continue
      }
      const created = { log, files: [file], id: session && `${session}/${agent}` }
      byKey.set(key, created)
      groups.push(created)
    }
  }
  return groups
}
