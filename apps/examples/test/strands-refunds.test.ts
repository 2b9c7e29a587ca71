import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { scriptedModel } from '@reins/simulator'
import { BedrockModel } from '@strands-agents/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { chat, refunded, supportAgent } from '../src/strands-refunds.ts'

const refund = (amount) => ({ calls: [{ name: 'refund', input: { amount } }] })
const echo = ({ told }) => told

function builder(turns) {
  const { modelId, clientConfig, close } = scriptedModel(turns)
  const folder = mkdtempSync(join(tmpdir(), 'reins-'))
  onTestFinished(() => {
    close()
    rmSync(folder, { recursive: true })
  })
  refunded.length = 0
  return () => supportAgent(new BedrockModel({ modelId, clientConfig }), 'support', folder)
}

test('only the large refunds wait for an answer', async () => {
  const agent = builder([refund(20), refund(500), refund(200), echo])()
  const answers = ['no', 'yes']
  expect(await chat(agent, 'Refund my orders', async () => answers.shift())).toBe('Refunded 200 euros.')
  expect(refunded).toEqual([20, 200])
})

test('an agent rebuilt from the session files resumes', async () => {
  const build = builder([refund(300), echo])
  const { interrupts } = await build().invoke('Refund my order')
  await build().invoke([{ interruptResponse: { interruptId: interrupts[0].id, response: 'yes' } }])
  expect(refunded).toEqual([300])
})
