import type { ConverseRequest } from '@aws-sdk/client-bedrock-runtime'
import { messageOf } from '../../terminal.ts'
import type { Script } from '../script.ts'
import type { Responder } from '../wire.ts'
import { signsReasoning } from './families.ts'
import { readRequest } from './request.ts'
import { errorResponse, writeResponse } from './response.ts'
import { findViolation } from './rules.ts'

/** Bedrock's side of Converse and ConverseStream, with a script for a model. */
export function bedrockService(script: Script): Responder {
  const refuse = (message: string) => {
    script.refusals.push(message)
    return errorResponse(400, 'ValidationException', message)
  }
  return async (path, text) => {
    const [, model = '', operation] = /\/model\/(.+)\/(converse|converse-stream)$/.exec(path) ?? []
    if (!operation) return refuse(`The scripted model serves Converse and ConverseStream, not ${path}.`)
    const streaming = operation === 'converse-stream'
    try {
      const body: ConverseRequest = JSON.parse(text)
      const modelId = decodeURIComponent(model)
      const violation = findViolation(body, modelId, script.sharedIds)
      if (violation) return refuse(violation)
      return writeResponse(await script.answer(readRequest(body, streaming)), streaming, signsReasoning(modelId))
    } catch (error) {
      return refuse(messageOf(error))
    }
  }
}
