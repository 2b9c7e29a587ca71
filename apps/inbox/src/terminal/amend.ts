// `reconcile` and `revoke`.
import { type Gate, ReinsError, visible } from '@reins/core'
import { withNote } from '../approvals.ts'
import { prettyJson } from '../shared/text.ts'
import { type PersonFlags, systemUser } from './person.ts'

interface ReconcileFlags extends PersonFlags {
  readonly json?: boolean
  readonly ran?: boolean
  readonly notRun?: boolean
  readonly note?: string
}

export async function reconcile(gate: Gate, flags: ReconcileFlags, [id = '']: string[]): Promise<void> {
  const { ran = false, notRun, note, by = systemUser() } = flags
  if (!ran && !notRun) {
    throw new ReinsError('invalid_input', 'Look in the system that the tool acts on, then give --ran or --not-run.')
  }
  const approval = await gate.reconcile(id, { ...withNote(ran, note), by })
  const said = `${approval.toolUse.name}: Reconciled by ${by}: it ${ran ? 'ran' : 'did not run'}.`
  console.log(flags.json ? prettyJson(approval) : visible(said))
}

export async function revoke(gate: Gate, { json }: { readonly json?: boolean }, [id = '']: string[]): Promise<void> {
  if (!(await gate.revokeTrust(id))) {
    throw new ReinsError(
      'not_found',
      `No trust in force has the id ${JSON.stringify(id.slice(0, 80))}. \`trust\` lists what is.`,
    )
  }
  console.log(json ? prettyJson({ revoked: true }) : 'Revoked. The next such call will ask again.')
}
