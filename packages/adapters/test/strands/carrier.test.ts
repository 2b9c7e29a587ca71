import { expect, test, vi } from 'vitest'
import { answers, asker, pay, rig } from './rig.ts'

/** Strands saves the whole history each time, with or without a gate. */
function besideHistory(snapshot) {
  const { messages, ...rest } = JSON.parse(new TextDecoder().decode(snapshot)).data
  return JSON.stringify(rest).length
}

test('the bytes that a message saves beside the history are the same at the 100th as at the 10th', async () => {
  const { build, paid, storage } = rig(Array.from({ length: 100 }, () => [pay(1), 'Done.']).flat())
  const write = vi.spyOn(storage, 'write')
  const agent = () => build([asker])
  const bytes = []
  for (let message = 1; message <= 100; message++) {
    write.mockClear()
    const paused = await agent().invoke('Go.')
    expect((await agent().invoke(answers(paused, true))).stopReason).toBe('endTurn')
    bytes[message] = write.mock.calls.reduce((sum, [, data]) => sum + besideHistory(data), 0)
  }
  expect(paid).toHaveLength(100)
  expect(bytes[100]).toBeLessThan(bytes[10] * 1.05)
}, 60_000)
