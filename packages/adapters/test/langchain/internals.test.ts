// A later LangChain renames something that the adapter relies on.
import { expect, test, vi } from 'vitest'
import { all, asker, build, calls, pending } from './rig.ts'

const renamed = vi.hoisted(() => ({ runTool: true }))

// Node loads the built adapter by itself, past these mocks.
vi.mock('@reins/adapters/langchain', () => import('../../src/langchain/index.ts'))

vi.mock('@langchain/langgraph', async (original) => {
  const actual = await original()
  const getConfig = () => {
    const { configurable: { __pregel_resume_map: _, ...configurable } = {}, ...config } = actual.getConfig()
    return { ...config, configurable }
  }
  return { ...actual, getConfig }
})

vi.mock('langchain', async (original) => {
  const actual = await original()
  return { ...actual, createAgent: (options) => (renamed.runTool ? { graph: {} } : actual.createAgent(options)) }
})

test('each is refused by its name, and the pause stays open', async () => {
  expect(() => build([], [asker])).toThrow("relies on the tool node's runTool method")
  renamed.runTool = false
  const { send, resume, gate } = build([calls(5)], [asker])
  await expect(resume(all(await send(), true))).rejects.toThrow('relies on configurable.__pregel_resume_map')
  expect(await pending(gate)).toHaveLength(1)
})
