import { checkVersions } from '@reins/adapters/internal/versions'
import { ReinsError } from '@reins/core'
import type { Host } from './host.ts'

// Bundlers are told to leave the frameworks out, since a build would fail for each that is not installed.
const HOSTS = {
  bedrock: { needs: [], load: async () => (await import('./bedrock.ts')).bedrockHost },
  strands: {
    needs: ['@strands-agents/sdk'],
    load: async () => (await import(/* webpackIgnore: true */ './strands.ts')).strandsHost,
  },
  'ai-sdk': {
    needs: ['ai', '@ai-sdk/amazon-bedrock'],
    load: async () => (await import(/* webpackIgnore: true */ './ai-sdk.ts')).aiSdkHost,
  },
  'openai-agents': {
    needs: ['@openai/agents'],
    load: async () => (await import(/* webpackIgnore: true */ './openai-agents.ts')).openaiAgentsHost,
  },
  langchain: {
    needs: ['langchain', '@langchain/core', '@langchain/langgraph', '@langchain/aws'],
    load: async () => (await import(/* webpackIgnore: true */ './langchain.ts')).langchainHost,
  },
}

/** The model providers that only the simulator uses. The adapters know the frameworks' own ranges. */
const PROVIDERS: Partial<Record<HostName, Record<string, string>>> = {
  'ai-sdk': { '@ai-sdk/amazon-bedrock': '^5.0.152' },
  langchain: { '@langchain/aws': '^1.4.5' },
}

export type HostName = keyof typeof HOSTS

export const HOST_NAMES = Object.keys(HOSTS) as HostName[]

const isBundled = typeof import.meta.resolve !== 'function'

function isInstalled(name: string): boolean {
  try {
    return Boolean(import.meta.resolve(name))
  } catch {
    return false
  }
}

/** Refuses an unsupported version before it is imported, and says in one message what is missing for all of these. */
export function checkInstalled(names: readonly HostName[]): void {
  const unknown = names.find((name) => !Object.hasOwn(HOSTS, name))
  if (unknown !== undefined) {
    throw new ReinsError('invalid_input', `There is no host "${unknown}". The hosts are: ${HOST_NAMES.join(', ')}.`)
  }
  const framework = names.find((name) => HOSTS[name].needs.length > 0)
  if (framework && isBundled) {
    const advice = "Run it from a test or with reins-sim, or add '@reins/simulator' to the bundler's external packages."
    throw new ReinsError('unsupported', `The host ${framework} cannot be loaded from a bundle. ${advice}`)
  }
  for (const name of names) checkVersions(name, { ranges: PROVIDERS[name] ?? {}, from: import.meta.url })
  const missingFor = (name: HostName): string[] => HOSTS[name].needs.filter((need) => !isInstalled(need))
  const absent = names.filter((name) => missingFor(name).length > 0)
  if (absent.length === 0) return
  const subject = absent.length > 1 ? `hosts ${absent.join(', ')} are` : `host ${absent[0]} is`
  throw new ReinsError(
    'unsupported',
    `The ${subject} not installed. Run: npm install -D ${absent.flatMap(missingFor).join(' ')}`,
  )
}

export async function hostByName(name: HostName): Promise<Host> {
  checkInstalled([name])
  return HOSTS[name].load()
}
