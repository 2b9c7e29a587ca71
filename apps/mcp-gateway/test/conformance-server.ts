// The tools, resources and prompts that the official conformance suite asks a server to have, under the names it uses.
import { setTimeout as sleep } from 'node:timers/promises'
import { Server } from '@modelcontextprotocol/server'
import { say } from './http-rig.ts'

const BYTES = Buffer.from('stands for a picture or a sound').toString('base64')
const text = (words) => ({ type: 'text', text: words })
const image = { type: 'image', data: BYTES, mimeType: 'image/png' }
const embedded = (uri) => ({ type: 'resource', resource: { uri, mimeType: 'text/plain', text: 'Inside.' } })
const strings = (...names) => Object.fromEntries(names.map((name) => [name, { type: 'string' }]))
const titled = (...values) => values.map((value) => ({ const: value, title: value.toUpperCase() }))

async function form({ send }, message, properties) {
  const params = { message, requestedSchema: { type: 'object', properties } }
  return say(JSON.stringify(await send({ method: 'elicitation/create', params })))
}

async function inSteps({ notify }, method, paramsAt) {
  for (const step of [0, 50, 100]) await notify({ method, params: paramsAt(step) }).then(() => sleep(50))
  return say('Finished.')
}

const TOOLS = {
  test_simple_text: () => say('Plain words.'),
  test_image_content: () => ({ content: [image] }),
  test_audio_content: () => ({ content: [{ type: 'audio', data: BYTES, mimeType: 'audio/wav' }] }),
  test_embedded_resource: () => ({ content: [embedded('test://embedded-resource')] }),
  test_multiple_content_types: () => ({ content: [text('Three kinds.'), image, embedded('test://mixed')] }),
  test_error_handling: () => ({ ...say('It failed.'), isError: true }),
  test_tool_with_logging: (_, request) =>
    inSteps(request, 'notifications/message', (step) => ({ level: 'info', data: `At ${step}.` })),
  test_tool_with_progress: (_, request) =>
    inSteps(request, 'notifications/progress', (progress) => ({ ...request._meta, progress, total: 100 })),
  async test_sampling({ prompt }, { send }) {
    const params = { messages: [{ role: 'user', content: text(prompt) }], maxTokens: 100 }
    return say((await send({ method: 'sampling/createMessage', params })).content.text)
  },
  test_elicitation: ({ message }, request) => form(request, message, strings('username', 'email')),
  test_elicitation_sep1034_defaults: (_, request) =>
    form(request, 'Keep these?', {
      name: { type: 'string', default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    }),
  test_elicitation_sep1330_enums: (_, request) =>
    form(request, 'Choose.', {
      untitledSingle: { type: 'string', enum: ['option1', 'option2'] },
      titledSingle: { type: 'string', oneOf: titled('value1', 'value2') },
      legacyEnum: { type: 'string', enum: ['opt1', 'opt2'], enumNames: ['First', 'Second'] },
      untitledMulti: { type: 'array', items: { type: 'string', enum: ['option1', 'option2'] } },
      titledMulti: { type: 'array', items: { anyOf: titled('value1', 'value2') } },
    }),
  async test_reconnection(_input, _request, http) {
    http.closeSSE?.()
    return sleep(50, say('Still here.'))
  },
  json_schema_2020_12_tool: () => say('Valid.'),
}

const SCHEMAS = {
  test_sampling: { properties: strings('prompt'), required: ['prompt'] },
  test_elicitation: { properties: strings('message'), required: ['message'] },
  json_schema_2020_12_tool: {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    $defs: { address: { type: 'object', properties: strings('street', 'city') } },
    properties: { ...strings('name'), address: { $ref: '#/$defs/address' } },
    additionalProperties: false,
  },
}

const PROMPTS = {
  test_simple_prompt: () => [text('Hello.')],
  test_prompt_with_arguments: ({ arg1, arg2 }) => [text(`First ${arg1}, then ${arg2}.`)],
  test_prompt_with_embedded_resource: ({ resourceUri }) => [embedded(resourceUri), text('Read it.')],
  test_prompt_with_image: () => [image, text('Look at it.')],
}

const described = (name) => ({ name, description: name.replaceAll('_', ' ') })

const METHODS = {
  'tools/list': () => ({
    tools: Object.keys(TOOLS).map((name) => ({
      ...described(name),
      inputSchema: { type: 'object', ...SCHEMAS[name] },
    })),
  }),
  'tools/call': ({ name, arguments: input }, { mcpReq, http }) => TOOLS[name](input, mcpReq, http),
  'prompts/list': () => ({ prompts: Object.keys(PROMPTS).map(described) }),
  'prompts/get': ({ name, arguments: input }) => ({
    messages: PROMPTS[name](input).map((content) => ({ role: 'user', content })),
  }),
  'resources/list': () => ({
    resources: ['static-text', 'static-binary'].map((name) => ({ ...described(name), uri: `test://${name}` })),
  }),
  'resources/read': ({ uri }) => ({
    contents: [
      uri.endsWith('binary') ? { uri, mimeType: 'image/png', blob: BYTES } : { uri, mimeType: 'text/plain', text: uri },
    ],
  }),
  'resources/subscribe': () => ({}),
  'resources/unsubscribe': () => ({}),
  'completion/complete': ({ argument }) => ({ completion: { values: [`${argument.value}is`] } }),
}

export function conformanceServer() {
  const capabilities = { tools: {}, prompts: {}, resources: { subscribe: true }, logging: {}, completions: {} }
  const server = new Server({ name: 'everything', version: '1' }, { capabilities })
  for (const [method, answer] of Object.entries(METHODS))
    server.setRequestHandler(method, ({ params }, context) => answer(params, context))
  return server
}
