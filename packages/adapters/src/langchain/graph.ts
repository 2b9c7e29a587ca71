// What the adapter reads of the graph that runs it. LangGraph has no accessor for any of this.
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons'
import {
  type BaseCheckpointSaver,
  Command,
  entrypoint,
  GraphInterrupt,
  getConfig,
  INTERRUPT,
  type Interrupt,
  MemorySaver,
} from '@langchain/langgraph'
import type { Approval } from '@reins/core'
import { checkInternal } from '../shared/versions.ts'

interface Configurable {
  readonly thread_id?: unknown
  readonly checkpoint_ns?: string
  /** By namespace, the checkpoint at which each graph around this node stands. The outermost has the empty one. */
  readonly checkpoint_map?: Readonly<Record<string, string>>
  readonly __pregel_checkpointer?: BaseCheckpointSaver
  readonly __pregel_resume_map?: Readonly<Record<string, unknown>>
  readonly __pregel_scratchpad?: { nullResume?: unknown }
}

export type Shown = Interrupt<{ readonly approval?: Approval } | undefined>

const configurable = (): Configurable => getConfig().configurable ?? {}

/** These exist only while a graph runs, so they are checked as each invocation begins. */
export function checkGraph(): void {
  const config = configurable()
  checkInternal('langchain', 'configurable.__pregel_checkpointer', '__pregel_checkpointer' in config)
  checkInternal('langchain', 'configurable.__pregel_scratchpad', 'nullResume' in Object(config.__pregel_scratchpad))
  checkInternal(
    'langchain',
    "the scratchpad's subgraphCounter",
    'subgraphCounter' in Object(config.__pregel_scratchpad),
  )
  checkInternal('langchain', 'configurable.checkpoint_map', config.checkpoint_map && config.checkpoint_ns)
}

export function currentTask(): { namespace: string; scratchpad: object } {
  const { checkpoint_ns = '', __pregel_scratchpad = {} } = configurable()
  return { namespace: checkpoint_ns, scratchpad: __pregel_scratchpad }
}

export const hasCheckpointer = (): boolean => Boolean(configurable().__pregel_checkpointer)

/** If the agent runs inside another graph: the step of the outermost one, which all of its branches share. */
export function outerStep(): string | undefined {
  const { checkpoint_ns, checkpoint_map } = configurable()
  return checkpoint_ns?.includes('|') ? checkpoint_map?.[''] : undefined
}

/** What `Command({ resume })` has brought: values by interrupt id, or one bare value. */
export function resumeValues(): { byId: Configurable['__pregel_resume_map']; bare: unknown } {
  const { __pregel_resume_map: byId, __pregel_scratchpad: scratchpad } = configurable()
  return { byId, bare: scratchpad?.nullResume }
}

let showsResumeMap: Promise<boolean> | undefined

/** The key is there only when a resume has brought values, so a graph of one step is given some, once in a process. */
export async function checkResumeMap(): Promise<void> {
  const probe = async () => {
    const id = '0'.repeat(32)
    const config = { configurable: { thread_id: 'probe' }, callbacks: [] }
    let isShown = false
    const graph = entrypoint({ name: 'reins_check', checkpointer: new MemorySaver() }, (_: object) => {
      isShown = resumeValues().byId?.[id] === true
      if (!isShown) throw new GraphInterrupt([{ id, value: null }])
    })
    await graph.invoke({}, config)
    await graph.invoke(new Command({ resume: { [id]: true } }), config)
    return isShown
  }
  // Outside the running graph's context, or it would be a subgraph of that.
  showsResumeMap ??= AsyncLocalStorageProviderSingleton.getInstance().run(undefined, probe)
  checkInternal('langchain', 'configurable.__pregel_resume_map', await showsResumeMap)
}

/** Keeps an answer that was meant for the gate from an `interrupt()` inside the tool. */
export function dropBareResume(): void {
  delete configurable().__pregel_scratchpad?.nullResume
}

/** The interrupts at which this graph and those around it stopped. `isComplete` unless one has another thread. */
export async function shownInterrupts(): Promise<{ shown: Shown[]; isComplete: boolean }> {
  const { thread_id, checkpoint_map = {}, __pregel_checkpointer: saver } = configurable()
  const saved = await Promise.all(
    Object.entries(checkpoint_map).map(([checkpoint_ns, checkpoint_id]) =>
      saver?.getTuple({ configurable: { thread_id, checkpoint_ns, checkpoint_id } }),
    ),
  )
  const writes = saved.flatMap((tuple) => tuple?.pendingWrites ?? [])
  const shown = writes.flatMap(([, channel, value]) => (channel === INTERRUPT ? (value as Shown | Shown[]) : []))
  return { shown, isComplete: saved.every(Boolean) }
}
