import type { LoadedConfig } from '../config.ts'
import { ANYTHING, filledIn, probe } from './probe.ts'
import type { Pass } from './watch.ts'

/** Says so if a value that the check made up may have caused the handler's failure. */
export async function excuseFor(
  pass: Pass,
  { tools, samples = {} }: LoadedConfig,
  realTools?: boolean,
): Promise<string | undefined> {
  const { read, toolUse, error, event } = pass
  if (read.has('judge')) return "It read a made-up judge's reply, so this may not happen with a real one."
  if (read.has('interrupt') && event.asked && !samples.answers)
    return 'It read a made-up answer. Give real ones in samples.answers.'
  const succeeded = Reflect.get(event, 'result')?.status === 'success'
  const madeUp = Object.entries({
    toolUse: !tools?.length && 'tools',
    principal: !samples.principals && 'samples.principals',
    invocationState: !samples.invocationState && 'samples.invocationState',
    result: succeeded && !realTools && !samples.results?.[toolUse?.name ?? ''] && 'samples.results',
  }).filter(([field, key]) => key && read.has(field))
  if (madeUp.length === 0) return undefined
  const fields = madeUp.map(([field]) => field)
  if (error instanceof TypeError && (await failsRegardless(pass, error, fields))) return undefined
  const keys = madeUp.map(([, key]) => key).join(' and ')
  return `It read a made-up ${fields.join(' and ')}. To check it, give real values in the config's ${keys}.`
}

async function failsRegardless(pass: Pass, error: TypeError, madeUp: readonly string[]): Promise<boolean> {
  const lenient = Object.fromEntries(madeUp.map((field) => [field, ANYTHING]))
  const failsOn = async (toolUse: unknown) => {
    const again = await probe(pass, { toolUse, ...lenient }, true)
    return again.error instanceof TypeError && again.error.message === error.message
  }
  if (!(await failsOn(structuredClone(pass.toolUse)))) return false
  // Looking up a made-up user finds nothing, whatever its shape. An absent argument fails alike, but can be filled in.
  const mayBeLookup = madeUp.some((field) => field !== 'result') && /\b(undefined|null)\b/.test(error.message)
  return !mayBeLookup || !(await failsOn(filledIn(structuredClone(pass.toolUse))))
}
