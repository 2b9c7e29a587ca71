import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { HOST_NAMES, hostByName } from '../../../apps/simulator/src/hosts/by-name.ts'
import { Player, schedule } from './fault-schedule.ts'

const numRuns = Number(process.env.REINS_RUNS ?? 40)
const seed = Number(process.env.REINS_SEED ?? 12)

test.each(HOST_NAMES)(
  'once the faults stop, no approval is left stranded on %s',
  { timeout: numRuns * 3000 },
  async (name) => {
    const driver = await hostByName(name)
    const host = (turns, options) => driver(turns, { ...options, transport: 'memory' })
    const totals = { paid: 0, failures: 0 }
    const property = fc.property(schedule, async (schedule) => {
      const player = new Player(host, schedule)
      await player.play(schedule)
      const { paid, approved, givenUp } = player
      expect({
        ends: player.stop?.ends === 'finished' || player.lastReply,
        stranded: (await player.waiting()).map(({ status, toolUse }) => `${status} ${JSON.stringify(toolUse)}`),
        paidTwice: paid.filter((amount, index) => paid.indexOf(amount) !== index),
        paidUnapproved: paid.filter((amount) => !approved.has(amount)),
        lost: [...approved].filter((amount) => !paid.includes(amount) && !givenUp.has(amount)),
        misreported: player.misreported,
        refused: player.rig.close(),
      }).toEqual({
        ends: true,
        stranded: [],
        paidTwice: [],
        paidUnapproved: [],
        lost: [],
        misreported: [],
        refused: [],
      })
      totals.paid += paid.length
      totals.failures += player.failures
    })
    await fc.assert(property, { seed, numRuns })
    expect(Math.min(totals.paid, totals.failures)).toBeGreaterThan(numRuns / 8)
  },
)
