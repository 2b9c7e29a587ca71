import { replay } from '@reins/simulator'
import config from './airline.config.ts'

export async function shareStopped(log: string): Promise<number> {
  const { summary, problemCount, handlerErrors } = await replay(log, config)
  if (problemCount || handlerErrors) throw new Error(`Part of ${log} was not judged.`)
  return (summary.deny + summary.guide) / summary.toolCalls
}
