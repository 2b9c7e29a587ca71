// Plays one generated schedule of answers and faults on a host, as an application would, and then lets the faults stop.
import { confirm, proceed } from '@reins/core'
import * as fc from 'fast-check'
import { call, calls, Rig } from '../../../apps/simulator/src/adapter-suite/rig.ts'

const fault = fc.oneof(
  fc.constant({ is: 'none' }),
  // The store fails `count` operations of one kind, after `skip` that go well.
  fc.record({
    is: fc.constantFrom('read', 'write', 'acknowledgement'),
    skip: fc.nat(12),
    count: fc.constantFrom(1, 1, 2, 1000),
  }),
  fc.record({ is: fc.constantFrom('write', 'acknowledgement'), skip: fc.nat(5), count: fc.constantFrom(1, 1000) }),
  fc.constant({ is: 'model' }),
  // The process dies before the application has stored the framework's state.
  fc.constant({ is: 'unsaved' }),
)
const step = fc.record({
  does: fc.constantFrom('yes', 'yes', 'yes', 'yes elsewhere', 'yes elsewhere', 'edit', 'no', 'late no', 'message'),
  which: fc.nat(2),
  restarts: fc.boolean(),
  fault,
})
const turn = fc.array(fc.constantFrom('pay', 'pay', 'look', 'clerk'), { minLength: 1, maxLength: 3 })

export const schedule = fc.record({
  turns: fc.array(turn, { minLength: 1, maxLength: 2 }),
  first: fc.oneof(fc.constant({ is: 'none' }), fault),
  steps: fc.array(step, { minLength: 1, maxLength: 5 }),
  streaming: fc.boolean(),
})

const asker = { name: 'asker', beforeToolCall: ({ toolUse }) => (toolUse.name === 'pay' ? confirm('Pay?') : proceed()) }
const blocksIn = (messages) => messages.flatMap(({ content }) => content)
const hasCalls = ({ content }) => content.some(({ type }) => type === 'toolUse')
const EDIT = 0.5

export class Player {
  /** The amount of each payment that the tool made. No two proposals have the same. */
  paid = []
  /** The amounts that someone approved, and those that were then given up by a no or a new message. */
  approved = new Set()
  givenUp = new Set()
  failures = 0
  /** The last stop that the application has kept. */
  stop = undefined
  #proposals = 0
  #modelIsDown = false

  constructor(host, { turns, streaming }) {
    this.rig = new Rig(host, streaming)
    const pay = this.rig.tool('pay', ({ amount }) => this.paid.push(amount) && `paid ${amount}`)
    const setup = {
      tools: [pay, this.rig.tool('look')],
      subAgents: [{ name: 'clerk', tools: [pay] }],
      principal: 'ann',
    }
    const model = (request) => (this.#modelIsDown ? { fault: 'unavailable' } : this.#reply(turns, request))
    this.rig.begin(Array(200).fill(model), [asker], setup)
  }

  #reply(turns, { messages }) {
    const isClerk = blocksIn(messages)[0].text.startsWith('Task')
    const names = (isClerk ? [['pay']] : turns)[messages.filter(hasCalls).length]
    const propose = (name, n) => call(name, name === 'clerk' ? { input: `Task ${n}` } : { amount: n }, `id${n}`)
    return names ? calls(...names.map((name) => propose(name, ++this.#proposals))) : 'Done.'
  }

  async play({ first, steps }) {
    await this.#under(first, () => this.rig.send())
    for (const step of steps) await this.#step(step)
    for (let round = 0; round < 20 && this.stop?.ends !== 'finished'; round++) {
      await this.#reconcile()
      await this.#step({ does: 'yes', which: 0, restarts: true, fault: { is: 'none' } })
    }
    await this.#reconcile()
  }

  async #step({ does, which, restarts, fault }) {
    const { rig, stop } = this
    if (restarts) await rig.restart()
    if (stop?.ends !== 'paused' || does === 'message') {
      if (does === 'message') await this.#giveUpWaiting()
      // Whether or not the message gets through, the application has left the pause.
      this.stop = undefined
      return this.#under(fault, () => rig.send('Go on.'))
    }
    const { id } = stop.approvals[which % stop.approvals.length]
    const { status, toolUse, answer } = await rig.gate.get(id)
    const { amount } = toolUse.input
    // After a failure, the application sends the same answer again.
    if (status !== 'pending')
      return this.#under(fault, () => rig.resume(answer?.by === 'ann' ? [{ id, response: answer.response }] : []))
    if (does !== 'no') this.approved.add(does === 'edit' ? amount + EDIT : amount)
    if (does === 'late no') this.givenUp.add(amount)
    if (does === 'yes elsewhere' || does === 'late no') await rig.decide({ id }, true)
    if (does === 'edit') await rig.decide({ id }, true, { input: { amount: amount + EDIT } })
    const answers = does === 'yes elsewhere' || does === 'edit' ? [] : [{ id, response: does === 'yes' }]
    await this.#under(fault, () => rig.resume(answers))
    // An answer that a failure kept from the ledger may be given otherwise next time.
    if ((await rig.gate.get(id)).status === 'pending') this.approved.delete(amount)
  }

  async #under(fault, invoke) {
    const { rig } = this
    const saved = await rig.save()
    let seen = 0
    const strikes = (is) => () => fault.is === is && ++seen > fault.skip && seen <= fault.skip + fault.count
    Object.assign(rig, {
      failsRead: strikes('read'),
      failsWrite: strikes('write'),
      losesAcknowledgement: strikes('acknowledgement'),
    })
    this.#modelIsDown = fault.is === 'model'
    const stop = await invoke().catch((error) => {
      if (fault.is === 'none' || error instanceof TypeError) throw error
      return { ends: 'failed' }
    })
    // A parallel call may still be at work when its sibling's failure reaches the caller.
    if (stop.ends === 'failed') await new Promise((resolve) => setTimeout(resolve, 30))
    fault = { is: fault.is === 'unsaved' ? 'unsaved' : 'none' }
    this.#modelIsDown = false
    if (fault.is === 'unsaved') rig.load(saved)
    else if (stop.ends === 'paused' || stop.ends === 'finished') this.stop = stop
    else if (stop.ends === 'blocked' || /has already ended/.test(stop.reply)) this.stop = undefined
    if (stop.ends === 'failed') this.failures++
    this.lastReply = stop.reply
  }

  /** A person checks each call in doubt against what the tool did. */
  async #reconcile() {
    const { approvals } = await this.rig.gate.list({ status: 'running' })
    for (const { id, toolUse } of approvals) {
      const { amount } = toolUse.input
      const ran = this.paid.includes(amount)
      // Its sub-agent's calls end with it.
      if (toolUse.name === 'clerk') await this.#giveUpWaiting()
      if (!ran) this.givenUp.add(amount)
      await this.rig.gate.reconcile(id, { by: 'lead', ran, result: `paid ${amount}` })
    }
  }

  async #giveUpWaiting() {
    for (const { toolUse, answer } of await this.waiting()) this.givenUp.add((answer?.input ?? toolUse.input).amount)
  }

  async waiting() {
    const lists = await Promise.all(['pending', 'answered'].map((status) => this.rig.gate.list({ status })))
    return lists.flatMap(({ approvals }) => approvals)
  }

  /** The payments that were made although the main model's last request says that they were not. */
  get misreported() {
    const results = blocksIn(this.rig.requests.at(-1).messages).filter(({ type }) => type === 'toolResult')
    const deniesIt = ({ content }) => /CANCELLED|DENIED|CONFIRMATION_FAILED/.test(JSON.stringify(content))
    return this.paid.filter((amount) =>
      results.some((result) => result.toolUseId === `id${Math.floor(amount)}` && deniesIt(result)),
    )
  }
}
