import { messageOf } from '../../terminal.ts'
import type { Script } from '../script.ts'
import type { Responder } from '../wire.ts'
import { type ResponsesRequest, readRequest } from './request.ts'
import { errorResponse, writeResponse } from './response.ts'
import { findViolation } from './rules.ts'

/** OpenAI's side of the Responses API, with a script for a model. */
export function openaiService(script: Script): Responder {
  const refuse = (message: string) => {
    script.refusals.push(message)
    return errorResponse(400, 'invalid_request_error', message)
  }
  return async (path, text) => {
    if (!path.endsWith('/responses')) return refuse(`The scripted model serves the Responses API, not ${path}.`)
    try {
      const body: ResponsesRequest = JSON.parse(text)
      const violation = findViolation(body)
      if (violation) return refuse(violation)
      return writeResponse(await script.answer(readRequest(body)), body.stream === true)
    } catch (error) {
      return refuse(messageOf(error))
    }
  }
}
