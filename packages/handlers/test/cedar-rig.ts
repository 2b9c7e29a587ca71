import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createGate } from '@reins/core'
import { CedarAuthorization } from '../src/cedar/index.ts'
import { emptyFolder } from './empty-folder.ts'

export const PERMIT = 'permit(principal, action, resource);'
export const forbid = (condition, notes = '') => `${notes} forbid(principal, action, resource) when { ${condition} };`
export const permit = (condition) => `permit(principal, action, resource) when { ${condition} };`
export const uid = (type, id) => ({ type, id })
export const entity = (self, parents = [], attrs = {}) => ({ uid: self, attrs, parents })

export function rig(config, { after = [], ...options } = {}) {
  const cedar = new CedarAuthorization(typeof config === 'string' ? { policies: config } : config)
  const gate = createGate({ handlers: [cedar, ...after], ...options })
  const ran = []
  /** The same `invocationId` again is a resume. */
  async function execute(input, { name = 'pay', ...ids } = {}) {
    const run = await gate.open({ sessionId: 's', invocationId: crypto.randomUUID(), ...ids })
    return run.execute({ name, toolUseId: 't', input }, (given) => ran.push(given), { validate: () => true })
  }
  /** `ran`, `paused`, or what the model is told. */
  async function call(input = {}, more = undefined) {
    const before = ran.length
    const outcome = await execute(input, more)
    return ran.length > before ? 'ran' : (outcome.message ?? outcome.kind)
  }
  return { cedar, gate, ran, execute, call }
}

export function file(name, content) {
  const folder = emptyFolder()
  writeFileSync(join(folder, name), content)
  return join(folder, name)
}
