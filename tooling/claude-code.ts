// Runs the real Claude Agent SDK for tests, against a scripted model on loopback. Its process gets a temporary
// project and an environment built from nothing, so it sees none of this machine's credentials or settings.
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { type Options, query, type SDKMessage, type SDKResultMessage } from '@anthropic-ai/claude-agent-sdk'

interface ToolCall {
  readonly name: string
  readonly input: object
  readonly id?: string
}

/** What the model says in one turn: text, a tool call, or several calls at once. */
type Turn = string | ToolCall | readonly ToolCall[]

interface Script {
  /** The model picks its turn by counting its earlier ones in the request, so resumes and retries need no state. */
  readonly turns: readonly Turn[]
  /** A sub-agent's turns, by the `prompt` that the Agent tool is called with. */
  readonly subAgents?: Readonly<Record<string, readonly Turn[]>>
}

interface Block {
  readonly type: string
  readonly text?: string
  readonly tool_use_id?: string
  readonly is_error?: boolean
  readonly content?: string | Block[]
}

interface ModelRequest {
  readonly model: string
  readonly tools?: { name: string }[]
  readonly messages: { role: string; content: string | Block[] }[]
}

/** `env`, `cwd` and `settingSources` are what isolates the process, so a test cannot set them. */
type RunOptions = Omit<Options, 'env' | 'cwd' | 'settingSources'>

function textOf(content: string | Block[] = ''): string {
  return typeof content === 'string' ? content : content.map((block) => block.text ?? '').join('\n')
}

/** A call without an id gets `toolu_<turn>_<place in the turn>`, or `toolu_sub<n>_...` in the script's nth sub-agent. */
function nextTurn({ turns, subAgents = {} }: Script, request: ModelRequest): string | Required<ToolCall>[] {
  // Claude Code also asks for titles and summaries, without tools.
  if (!request.tools?.length) return 'Done.'
  const opening = textOf(request.messages[0]?.content)
  const subAgent = Object.keys(subAgents).findIndex((prompt) => opening.includes(prompt))
  const index = request.messages.filter(({ role }) => role === 'assistant').length
  const turn = (Object.values(subAgents)[subAgent] ?? turns)[index] ?? 'Done.'
  if (typeof turn === 'string') return turn
  const prefix = subAgent < 0 ? 'toolu' : `toolu_sub${subAgent}`
  return [turn].flat().map((call, place) => ({ id: `${prefix}_${index}_${place}`, ...call }))
}

function stream(response: ServerResponse, model: string, turn: string | Required<ToolCall>[]): void {
  const send = (type: string, fields: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`)
  const blocks =
    typeof turn === 'string'
      ? [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: turn } }]
      : turn.map(({ id, name, input }) => ({
          start: { type: 'tool_use', id, name, input: {} },
          delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
        }))
  const usage = { input_tokens: 1, output_tokens: 1 }
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  send('message_start', {
    message: { id: `msg_${crypto.randomUUID()}`, type: 'message', role: 'assistant', model, content: [], usage },
  })
  for (const [index, { start, delta }] of blocks.entries()) {
    send('content_block_start', { index, content_block: start })
    send('content_block_delta', { index, delta })
    send('content_block_stop', { index })
  }
  send('message_delta', { delta: { stop_reason: typeof turn === 'string' ? 'end_turn' : 'tool_use' }, usage })
  send('message_stop')
  response.end()
}

/** `script` may be a function of the project's folder, since the file tools take absolute paths. Call `stop` at the end. */
export async function startClaudeCode(script: Script | ((project: string) => Script)) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'reins-claude-')))
  const subfolder = (name: string): string => {
    mkdirSync(join(folder, name))
    return join(folder, name)
  }
  const project = subfolder('project')
  const scripted = typeof script === 'function' ? script(project) : script
  const requests: ModelRequest[] = []

  const server = createServer(async (request, response) => {
    if (request.url?.split('?')[0] !== '/v1/messages') return void response.writeHead(404).end()
    const body = (await json(request).catch(() => undefined)) as ModelRequest | undefined
    if (!body) return void response.writeHead(400).end()
    requests.push(body)
    stream(response, body.model, nextTurn(scripted, body))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')

  const env = {
    PATH: process.env.PATH,
    HOME: subfolder('home'),
    TMPDIR: subfolder('tmp'),
    CLAUDE_CONFIG_DIR: subfolder('claude'),
    ANTHROPIC_API_KEY: 'dummy',
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }

  /** The SDK's own `Query`, for a test that interrupts it or streams its input. */
  const start = (prompt: Parameters<typeof query>[0]['prompt'], options: RunOptions = {}) =>
    query({ prompt, options: { permissionMode: 'default', ...options, cwd: project, env, settingSources: [] } })

  return {
    /** Holds the project and the process's home. A test may keep its own files here, outside the project. */
    folder,
    project,
    home: env.HOME,
    /** Every request that the model got, oldest first. */
    requests,
    start,

    /** Runs to the end. `error` is what the SDK threw, as it does after a result that is an error. */
    async run(prompt: Parameters<typeof start>[0], options?: RunOptions) {
      const messages: SDKMessage[] = []
      let error: unknown
      try {
        for await (const message of start(prompt, options)) messages.push(message)
      } catch (thrown) {
        error = thrown
      }
      const result = messages.findLast((message): message is SDKResultMessage => message.type === 'result')
      if (!result) throw error ?? new Error('Claude Code ended without a result.')
      return { messages, result, sessionId: result.session_id, error }
    },

    /** What the model last read as each call's result, by the call's id. */
    toolResults(): Record<string, { text: string; isError: boolean }> {
      const blocks = requests.flatMap(({ messages }) => messages.flatMap<string | Block>(({ content }) => content))
      const results = blocks.filter((block) => typeof block !== 'string').filter(({ type }) => type === 'tool_result')
      return Object.fromEntries(
        results.map((block) => [block.tool_use_id, { text: textOf(block.content), isError: block.is_error === true }]),
      )
    },

    async stop(): Promise<void> {
      server.closeAllConnections()
      await once(server.close(), 'close')
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
