import { type Json, ReinsError } from '@reins/core'
import { isObject } from '../shared/json.ts'

export interface InterruptAnswer {
  readonly interrupt_id: string
  readonly response: Json
  readonly reason?: string
  readonly digest?: string
}

export type Payload = { readonly message: string } | { readonly responses: readonly InterruptAnswer[] }

const MAX_RESPONSES = 100

function need(holds: unknown, problem: string): asserts holds {
  if (!holds) throw new ReinsError('invalid_input', problem)
}

function fieldsOf(value: unknown, where: string, known: readonly string[]): Record<string, unknown> {
  need(isObject(value), `${where} must be a JSON object.`)
  // An edit under a key that is not read would approve the original arguments.
  const stray = Object.keys(value).find((key) => !known.includes(key))
  need(stray === undefined, `${where} may hold ${known.join(', ')}, but not ${JSON.stringify(stray?.slice(0, 80))}.`)
  return value
}

export function readPayload(body: unknown): Payload {
  // "prompt" is what AWS's console and command line send unless told otherwise.
  const fields = fieldsOf(body, 'The body', ['message', 'prompt', 'responses'])
  const [name, ...others] = Object.keys(fields).filter((key) => fields[key] !== undefined)
  need(name && others.length === 0, 'Send either "message" (or "prompt") or "responses".')
  const { responses, [name]: message } = fields
  if (name !== 'responses') {
    need(typeof message === 'string' && message.trim(), `"${name}" must be text that is not blank.`)
    return { message }
  }
  need(
    Array.isArray(responses) && responses.length <= MAX_RESPONSES,
    `"responses" must be an array of at most ${MAX_RESPONSES}.`,
  )
  for (const [index, item] of responses.entries()) {
    const where = `responses[${index}]`
    const { interrupt_id, response, ...optional } = fieldsOf(item, where, [
      'interrupt_id',
      'response',
      'reason',
      'digest',
    ])
    need(typeof interrupt_id === 'string' && response !== undefined, `${where} needs "interrupt_id" and "response".`)
    for (const [key, value] of Object.entries(optional))
      need(typeof value === 'string', `${where}.${key} must be text.`)
  }
  return { responses }
}
