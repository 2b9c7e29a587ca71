import assert from 'node:assert/strict'
import type { Host } from '../hosts/host.ts'
import { APPROVALS } from './approvals.ts'
import { APPROVERS } from './approvers.ts'
import { BACKGROUND } from './background.ts'
import { CANCELLING } from './cancelling.ts'
import { COPIES } from './copies.ts'
import { ESCAPES } from './escapes.ts'
import { LATER_TURNS } from './later-turns.ts'
import { MODEL_POINTS } from './model-points.ts'
import { RECOVERY } from './recovery.ts'
import { RESUMES } from './resumes.ts'
import { Rig } from './rig.ts'
import { SERVICES } from './services.ts'
import { SUB_AGENTS } from './sub-agents.ts'
import { TOOL_POINTS } from './tool-points.ts'

export interface AdapterCheck {
  readonly name: string
  readonly streaming: boolean
  /** Rejects with an assertion error if the adapter gets this case wrong, or with its own error if it crashes. */
  run(): Promise<void>
}

/** What every adapter must do, as checks for any test runner. Each case comes twice: streaming and not. */
export function adapterSuite(host: Host): AdapterCheck[] {
  const cases = Object.entries({
    ...TOOL_POINTS,
    ...CANCELLING,
    ...MODEL_POINTS,
    ...APPROVALS,
    ...APPROVERS,
    ...BACKGROUND,
    ...RESUMES,
    ...SUB_AGENTS,
    ...RECOVERY,
    ...LATER_TURNS,
    ...COPIES,
    ...SERVICES,
    ...ESCAPES,
  })
  return [false, true].flatMap((streaming) =>
    cases.map(([name, check]) => ({
      name,
      streaming,
      async run() {
        const rig = new Rig(host, streaming)
        try {
          await check(rig)
          rig.assertEveryStopAsserted()
        } finally {
          assert.deepEqual(rig.close(), [], "The model's service refused a request.")
        }
      },
    })),
  )
}
