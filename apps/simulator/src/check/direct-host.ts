// An agent loop straight on the gate, with no framework or wire. Arguments that break the schema reach the handlers,
// as they do on hosts that validate late.
import type { Message, Outcome, ResultBlock, Run, ToolResult, ToolUse } from '@reins/core'
import type { AgentSetup, Host, HostAgent, Stop } from '../hosts/host.ts'
import { Script } from '../model/script.ts'
import { schemaOf } from './tool-schema.ts'

const MAX_TURNS = 100

interface Conversation {
  messages: Message[]
  invocations: number
  turn: number
  /** The latest turn's calls, until each has a result. */
  open: { readonly call: ToolUse; result?: ToolResult; approvalId?: string }[]
}

/** What the host adds to the events. `tools` is false where they are made up. */
interface Extras {
  readonly tools: boolean
  readonly invocationState?: Readonly<Record<string, unknown>>
}

export function directHost(extras: Extras): Host {
  return (turns) => {
    const script = new Script(turns)
    const conversation: Conversation = { messages: [], invocations: 0, turn: 0, open: [] }
    return {
      requests: script.requests,
      refusals: [],
      close() {},
      save: () => JSON.stringify(conversation.messages),
      start: (setup) => new DirectAgent(setup, script, conversation, extras),
    }
  }
}

const copy = <T>(value: T): T => JSON.parse(JSON.stringify(value))
const said = (text: string): Message => ({ role: 'user', content: [{ type: 'text', text }] })
const stop = (ends: Stop['ends'], reply: string): Stop => ({ ends, reply, approvals: [] })

class DirectAgent implements HostAgent {
  readonly #setup: AgentSetup
  readonly #script: Script
  readonly #conversation: Conversation
  readonly #extras: Extras

  constructor(setup: AgentSetup, script: Script, conversation: Conversation, extras: Extras) {
    this.#setup = setup
    this.#script = script
    this.#conversation = conversation
    this.#extras = extras
  }

  async send(prompt: string): Promise<Stop> {
    this.#closeTurn()
    this.#conversation.invocations++
    const run = await this.#open()
    const verdict = await run.beforeInvocation({ input: [said(prompt)] })
    if (verdict.kind === 'blocked') return stop('blocked', verdict.message)
    this.#conversation.messages.push(...(verdict.input ?? [said(prompt)]))
    return this.#loop(run)
  }

  async resume(): Promise<Stop> {
    return this.#loop(await this.#open())
  }

  #open(): Promise<Run> {
    const { gate, sessionId, principal, tools } = this.#setup
    if (!gate) throw new Error('This host needs a gate.')
    const specs = () =>
      copy(tools.map((tool) => ({ name: tool.name, description: tool.description, inputSchema: schemaOf(tool).json })))
    return gate.open({
      sessionId,
      invocationId: `${sessionId}/${this.#conversation.invocations}`,
      principal: principal && copy(principal),
      messages: () => copy(this.#conversation.messages),
      tools: this.#extras.tools ? specs : undefined,
      invocationState: { ...this.#extras.invocationState },
    })
  }

  async #loop(run: Run): Promise<Stop> {
    for (let turns = 0; turns < MAX_TURNS; turns++) {
      const stopped = (await this.#runCalls(run)) ?? (await this.#ask(run))
      if (stopped) return stopped
    }
    return stop('failed', `Stopped after ${MAX_TURNS} model turns.`)
  }

  async #ask(run: Run): Promise<Stop | undefined> {
    const conversation = this.#conversation
    const { system, sessionId } = this.#setup
    const feedback: string[] = []
    while (feedback.length < MAX_TURNS) {
      const edits = await run.beforeModelCall({ systemPrompt: system })
      if (edits.kind === 'blocked') return stop('blocked', edits.message)
      const guidance = [...feedback, ...(edits.feedback ? [edits.feedback] : [])].map(said)
      const messages = [...(edits.messages ?? conversation.messages), ...guidance]
      const request = { system: edits.systemPrompt ?? system, messages, tools: [], streaming: false, body: {} }
      const { chunks, calls, stopReason, usage, fault } = await this.#script.answer(request)
      if (fault) return stop('failed', `The model failed (${fault}).`)

      const message: Message = { role: 'assistant', content: chunks.length ? said(chunks.join('')).content : [] }
      for (const [i, { name, id, json }] of calls.entries()) {
        // The script numbers its calls alike in every session, and the adapters rename an id repeated in one turn.
        const own = /^call_\d+_\d+$/.test(id) ? `${id}_${sessionId}` : id
        const toolUseId = calls.findIndex((call) => call.id === id) < i ? `${own}_${i + 1}` : own
        message.content.push({ type: 'toolUse', name, toolUseId, input: JSON.parse(json) })
      }
      const verdict = await run.afterModelCall({ stopData: { message, stopReason }, usage })
      if (verdict.kind === 'blocked') return stop('blocked', verdict.message)
      if (verdict.kind === 'retry') {
        feedback.push(verdict.feedback)
        continue
      }
      const { content } = verdict.stopData?.message ?? message
      conversation.messages.push({ role: 'assistant', content })
      conversation.turn++
      conversation.open = content.flatMap((block) => (block.type === 'toolUse' ? { call: block } : []))
      if (conversation.open.length > 0) return undefined
      return stop('finished', content.map((block) => (block.type === 'text' ? block.text : '')).join(''))
    }
    return stop('failed', `Stopped after ${MAX_TURNS} retries.`)
  }

  async #runCalls(run: Run): Promise<Stop | undefined> {
    const waiting = this.#conversation.open.filter(({ result }) => !result)
    // Parsing ends first, so that the gate gets the calls in the model's order.
    const starts = await Promise.all(waiting.map(({ call, approvalId }) => this.#prepare(run, call, approvalId)))
    const running = waiting.map(async (entry, i) => {
      const outcome = await (starts[i] as () => Promise<Outcome>)()
      if (outcome.kind !== 'paused') entry.result = resultOf(entry.call, outcome)
      else entry.approvalId = outcome.approval.id
      return outcome.kind === 'paused' ? [outcome.approval] : []
    })
    await Promise.allSettled(running)
    const approvals = (await Promise.all(running)).flat()
    if (approvals.length > 0) return { ends: 'paused', reply: '', approvals }
    this.#closeTurn()
    return undefined
  }

  async #prepare(run: Run, { name, toolUseId, input }: ToolUse, resume?: string): Promise<() => Promise<Outcome>> {
    const call = { name, toolUseId, input: copy(input) }
    const { turn } = this.#conversation
    const tool = this.#setup.tools.find((each) => each.name === name)
    if (!tool) return () => run.execute(call, () => undefined, { turn, resume, invalid: `Unknown tool "${name}".` })
    const { parse, tryParse } = schemaOf(tool)
    const parsed = await tryParse(input)
    return () => run.execute(call, tool.run, { turn, resume, parsed, parse })
  }

  #closeTurn(): void {
    const content = this.#conversation.open.splice(0).map(({ call, result }) => ({
      type: 'toolResult' as const,
      ...(result ?? resultOf(call, { kind: 'blocked', message: 'The call was cancelled.' })),
    }))
    if (content.length > 0) this.#conversation.messages.push({ role: 'user', content })
  }
}

function resultOf({ toolUseId }: ToolUse, outcome: Exclude<Outcome, { kind: 'paused' }>): ToolResult {
  const done = outcome.kind === 'done'
  const content = (done ? [outcome.result, outcome.note] : [outcome.message])
    .filter((value) => value !== undefined)
    .map(
      (value): ResultBlock =>
        typeof value === 'string' ? { type: 'text', text: value } : { type: 'json', json: value },
    )
  const waits = outcome.kind === 'blocked' && outcome.approval
  return { toolUseId, status: waits || (done && !outcome.isError) ? 'success' : 'error', content }
}
