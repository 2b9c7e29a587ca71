// Brings a call's message up to date. It shows the call as it stands now, so an old event cannot put old buttons back.
import { hash } from 'node:crypto'
import type { Approval, ApprovalEvent, Gate } from '@reins/core'
import { DeliveryError } from '../post-json.ts'
import { type Channel, isRefusal, type Place } from './channel.ts'
import { type Memo, memoKey, StoredMemo } from './memo.ts'
import { alertMessage, callMessage, type Message, needsAnswer, type View } from './message.ts'

export interface Setup {
  readonly id: string
  readonly channel: Channel
  readonly inboxUrl?: string
  readonly timeoutMs: number
  /** By memo key, the posts that the store has yet to hear of. */
  readonly unsaved: Map<string, (memo: Memo) => Memo>
}

const CANNOT_UPDATE = ['message_not_found', 'cant_update_message', 'edit_window_closed', 'is_inactive']
const CANNOT_REPLY = ['thread_not_found', 'cannot_reply_to_message', 'restricted_action_thread_locked']
const TOO_LONG = ['invalid_blocks', 'msg_too_long', 'msg_blocks_too_long']

export class Delivery {
  readonly #setup: Setup
  readonly #event: ApprovalEvent
  readonly #gate: Gate
  readonly #signal: AbortSignal
  readonly #key: string
  readonly #memo: StoredMemo

  constructor(setup: Setup, event: ApprovalEvent, { gate, signal }: { gate: Gate; signal: AbortSignal }) {
    this.#setup = setup
    this.#event = event
    this.#gate = gate
    this.#signal = signal
    this.#key = memoKey(setup.id, event.approval)
    this.#memo = new StoredMemo(gate.storeFor(event.approval.sessionId, { signal }), this.#key)
  }

  async run(): Promise<void> {
    await this.#saveUnsaved()
    // Each request is followed by another look, since the call may have moved and another worker may have shown that.
    for (let step = 0; step < 8; step++) {
      const approval = await this.#gate.get(this.#event.approval.id)
      if (!approval) return
      const { place, shown, alerts } = (await this.#memo.read()).memo
      const alert = this.#alert(approval)
      const due = alert && !alerts?.includes(alert.name) ? alert : undefined
      if (!place) await this.#post(approval, undefined)
      else if (shown !== this.#fingerprint(approval)) {
        if (await this.#update(approval, place)) continue
        // Someone has deleted the message. It is replaced only if there is something left for people to do.
        if (!needsAnswer(approval) && !due) return
        await this.#post(approval, place)
      } else if (due) await this.#reply(place, due)
      else return
    }
    throw new DeliveryError('The call keeps changing while its message is updated.')
  }

  #view(approval: Approval): View {
    const { type, at, reason = 'The worker cannot take it further.', approval: then } = this.#event
    const isStuck = type === 'stuck' && approval.status === then.status && approval.status !== 'done'
    const escalated = Math.max(at, approval.updatedAt) >= (approval.escalatesAt ?? Number.POSITIVE_INFINITY)
    return { inboxUrl: this.#setup.inboxUrl, escalated, stuck: isStuck ? reason : undefined }
  }

  #fingerprint(approval: Approval): string {
    return hash('sha256', JSON.stringify(callMessage(approval, this.#view(approval))), 'base64')
  }

  /** An update notifies nobody, so whatever needs a person gets a reply as well. */
  #alert(approval: Approval): { name: string; message: Message } | undefined {
    const { id, type, approval: then } = this.#event
    const { stuck } = this.#view(approval)
    if (stuck) return { name: id, message: alertMessage(approval, 'Stuck', stuck) }
    if (!needsAnswer(approval)) return undefined
    const waitsFor = approval.waitsFor && `Waits for: ${approval.waitsFor}`
    if (type === 'escalated') return { name: id, message: alertMessage(approval, 'Escalated', waitsFor) }
    if (type !== 'asked' || then.id !== approval.id) return undefined
    return { name: approval.id, message: alertMessage(approval, 'Changed, and needs a new answer', waitsFor) }
  }

  async #send<Result>(approval: Approval, request: (message: Message) => Promise<Result>): Promise<Result> {
    const view = this.#view(approval)
    try {
      return await request(callMessage(approval, view))
    } catch (error) {
      if (!isRefusal(error, TOO_LONG)) throw error
      return request(callMessage(approval, { ...view, brief: true }))
    }
  }

  async #post(approval: Approval, replaced: Place | undefined): Promise<void> {
    const { channel, timeoutMs, unsaved } = this.#setup
    await channel.posts.turn(this.#signal)
    // Writing first keeps two workers from both posting, and a store that is down from causing a post at every retry.
    await this.#memo.change((memo) => {
      const isTaken = memo.place?.ts !== replaced?.ts || (memo.postingUntil ?? 0) > Date.now()
      if (isTaken) throw new DeliveryError('Another attempt is posting this message.', 1000)
      return { ...memo, postingUntil: Date.now() + timeoutMs + 1000 }
    })
    const place = await this.#send(approval, (message) => channel.post(message)).catch(async (error: unknown) => {
      // If this fails too, the claim lapses by itself.
      await this.#memo.change((memo) => ({ ...memo, postingUntil: undefined })).catch(() => {})
      throw error
    })
    // A new message draws attention by itself.
    const alerted = [approval.id, this.#event.id]
    const shown = this.#fingerprint(approval)
    unsaved.set(this.#key, ({ alerts = [] }) => ({ place, shown, alerts: [...alerts, ...alerted] }))
    await this.#saveUnsaved()
  }

  /** Resolves to whether the message is still there. */
  async #update(approval: Approval, place: Place): Promise<boolean> {
    const { channel } = this.#setup
    await channel.updates.turn(this.#signal)
    try {
      await this.#send(approval, (message) => channel.update(place, message))
    } catch (error) {
      if (isRefusal(error, CANNOT_UPDATE)) return false
      throw error
    }
    await this.#memo.change((memo) => ({ ...memo, shown: this.#fingerprint(approval) }))
    return true
  }

  async #reply(place: Place, { name, message }: { name: string; message: Message }): Promise<void> {
    const { channel, unsaved } = this.#setup
    await channel.posts.turn(this.#signal)
    await channel.reply(place, message).catch((error: unknown) => {
      if (!isRefusal(error, CANNOT_REPLY)) throw error
      return channel.post(message)
    })
    unsaved.set(this.#key, (memo) => ({ ...memo, alerts: [...(memo.alerts ?? []), name] }))
    await this.#saveUnsaved()
  }

  async #saveUnsaved(): Promise<void> {
    const { unsaved } = this.#setup
    const change = unsaved.get(this.#key)
    if (!change) return
    await this.#memo.change(change)
    unsaved.delete(this.#key)
  }
}
