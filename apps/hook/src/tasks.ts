// Builds the gate from the config, and hands events to the adapter. Only the child process loads this.
import { blockingOutput, gateHooks } from '@reins/adapters/internal/hook'
import { createGate, memoryStore, type Store, visible } from '@reins/core'
import { loadConfig } from '@reins/handlers/internal/config'
import { openStore } from '@reins/stores'
import type { HookEvent } from './event.ts'
import { defaultStore, type Flags, principalOf } from './flags.ts'
import type { HookOutput } from './reply.ts'
import type { Tasks } from './supervise.ts'

type Callback = (event: HookEvent, id: string | undefined, options: { signal: AbortSignal }) => Promise<HookOutput>

const MARK_KEY = 'hook/check'

export const stopping = new AbortController()

let opened: (Store & { close?(): unknown }) | undefined

export const isSetUp = (): boolean => opened !== undefined

export async function closeStore(): Promise<void> {
  await opened?.close?.()
}

async function setUp(flags: Flags) {
  const config = await loadConfig(flags.config, { from: import.meta.url, native: true })
  const location = flags.store ?? (config.store ? undefined : defaultStore())
  const store = location === undefined ? (config.store as Store) : await openStore(location)
  opened = store
  // By name, since the config may have its own copy of core.
  if (store.constructor?.name === memoryStore().constructor.name) {
    throw new Error('Each event is a new process, so a store in memory keeps nothing. Remove it, or give --store.')
  }
  const gate = createGate({ ...config, store })
  gate.outbox.checkShared()
  const warnings: string[] = []
  const hooks = gateHooks(gate, {
    principal: principalOf(flags),
    confirm: flags.confirm,
    waitMs: flags.waitMs,
    onWarning: (text) => warnings.push(visible(text)),
  })
  return { store, location, warnings, isEmpty: config.handlers.length === 0, hooks: new Map(Object.entries(hooks)) }
}

/** For all that is known it guards a tool call, so it is denied like one. */
function refuseUnknown(event: HookEvent): HookOutput {
  const asCall = { ...event, hook_event_name: 'PreToolUse' } as Parameters<typeof blockingOutput>[0]
  const name = visible(event.hook_event_name.slice(0, 100))
  const systemMessage = `reins-hook: It does not know the event "${name}". Print the settings again.`
  return { ...blockingOutput(asCall), systemMessage }
}

export const tasks: Tasks = {
  async answer(flags, event) {
    const { hooks, warnings } = await setUp(flags)
    // Those of the set-up were shown when the settings were printed.
    warnings.length = 0
    const callback = hooks.get(event.hook_event_name)?.[0]?.hooks[0] as Callback | undefined
    // Settings may still hold Stop after the last handler that needed it has gone.
    if (!callback && event.hook_event_name !== 'Stop') return refuseUnknown(event)
    const output = (await callback?.(event, event.tool_use_id, { signal: stopping.signal })) ?? {}
    const systemMessage = [...new Set([output.systemMessage, ...warnings])].filter(Boolean).join('\n')
    return systemMessage ? { ...output, systemMessage } : output
  },

  async check(flags, mark) {
    const { store, location, hooks, warnings, isEmpty } = await setUp(flags)
    if (isEmpty) warnings.push('The config has no handlers, so every call passes.')
    await store.put(`${MARK_KEY}/${mark}`, '{}', undefined)
    return { events: [...hooks.keys()], warnings, store: location }
  },

  async hasMark(flags, mark) {
    const { store } = await setUp(flags)
    return (await store.get(`${MARK_KEY}/${mark}`)) !== undefined
  },
}
