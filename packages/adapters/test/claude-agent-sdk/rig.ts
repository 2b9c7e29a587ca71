import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { confirm, createGate, memoryStore, proceed } from '@reins/core'
import { onTestFinished, vi } from 'vitest'
import { startClaudeCode } from '../../../../tooling/claude-code.ts'
import { gateHooks } from '../../src/claude-agent-sdk/index.ts'

export const bash = (command) => ({ name: 'Bash', input: { command } })
/** Its effects are the lines of a file. */
export const append = (word = 'ran') => bash(`echo ${word} >> effects`)
export const subAgent = (prompt, inBackground = false) => ({
  name: 'Agent',
  input: { description: 'help', prompt, subagent_type: 'general-purpose', run_in_background: inBackground },
})

export const onBash = (name, judge) => ({
  name,
  beforeToolCall: (event) => (event.toolUse.name === 'Bash' ? judge(event) : proceed()),
})
export const asker = (terms = undefined) => onBash('ask', () => confirm('Run it?', terms))

/** The host then asks nothing of its own. */
export const UNRESTRICTED = { allowedTools: ['Bash', 'Edit', 'Write', 'Read', 'Agent'], permissionMode: 'acceptEdits' }

/** As a prompt, this resumes a session without adding a message. */
export async function* nothing() {}

/** The real SDK on a scripted model. Each run has a new gate on the same store, as after a restart. */
export async function rig(script, handlers, { gate: gateOptions, ...options } = {}) {
  const claude = await startClaudeCode(Array.isArray(script) ? { turns: script } : script)
  onTestFinished(claude.stop)
  const memory = memoryStore()
  const faults = { fails: () => false }
  const method =
    (name) =>
    async (...args) => {
      if (faults.fails(name, ...args)) throw new Error('the disk is on fire')
      return memory[name](...args)
    }
  const store = { get: method('get'), put: method('put'), list: method('list') }
  const newGate = (on = store) => createGate({ handlers, store: on, ...gateOptions })
  const gate = newGate(memory)
  const warnings = []
  /** Those of the set-up are left out. */
  function hooks() {
    const count = warnings.length
    const made = gateHooks(newGate(), { principal: 'dev', onWarning: (text) => warnings.push(text), ...options })
    warnings.length = count
    return made
  }
  const file = join(claude.project, 'effects')
  const list = async (status) => (await gate.list({ status })).approvals
  const sessions = new Set()
  async function run(more = {}, prompt = 'Go.') {
    const ended = await claude.run(prompt, { hooks: hooks(), ...more })
    sessions.add(ended.sessionId)
    return ended
  }
  /** Sends 'Go.', and then `text` once `isDue`, as a user does who types while the agent works. */
  async function interject(text, isDue, isOver, more = UNRESTRICTED) {
    const message = (content) => ({ type: 'user', message: { role: 'user', content }, parent_tool_use_id: null })
    async function* typed() {
      yield message('Go.')
      await vi.waitUntil(isDue, 30_000)
      yield message(text)
      await vi.waitUntil(isOver, 30_000)
    }
    await Array.fromAsync(claude.start(typed(), { hooks: hooks(), ...more }))
  }
  return {
    ...{ run, interject, claude, gate, faults, warnings, hooks, list },
    /** Every call of the session, also those that the history leaves out. */
    recorded: async () => (await gate.recorded({ sessionId: [...sessions][0] })).map(({ approval }) => approval),
    resume: ({ sessionId }, prompt = nothing()) => claude.run(prompt, { hooks: hooks(), resume: sessionId }),
    effects: () => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []),
    /** What the model read as the result of the script's first call, or of another. */
    read: (id = 'toolu_0_0') => claude.toolResults()[id]?.text,
    allThatModelRead: () => JSON.stringify(claude.requests.map(({ messages }) => messages)),
    question: () =>
      vi.waitFor(async () => (await list('pending'))[0] ?? Promise.reject(new Error('Nothing is pending.')), 30_000),
    approve: ({ id }, more) => gate.decide(id, { response: true, by: 'lead', ...more }),
  }
}
