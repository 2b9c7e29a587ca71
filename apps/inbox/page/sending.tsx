// A request that changes something, and what the person is told about it.
import { type ReactNode, useState } from 'react'
import { type Refusal, send } from './client.ts'
import { Problem, Text } from './text.tsx'

interface Attempt {
  readonly stamp: string
  readonly result?: 'recorded' | Refusal
}

export interface Sending {
  readonly busy: boolean
  readonly notice: ReactNode
  /** Gives the reply, or nothing if the request failed. */
  send<T>(method: string, path: string, body?: object): Promise<T | undefined>
}

function Notice({ result, isLive }: Pick<Attempt, 'result'> & { isLive: boolean }): ReactNode {
  if (typeof result !== 'object') {
    return (
      <p className="notice info" role="status">
        {result ? 'Recorded.' : 'Sending…'}
      </p>
    )
  }
  if (result.isDefinite) return <Problem error={result} />
  return (
    <p className="notice bad" role="alert">
      <Text>{result.message}</Text>{' '}
      {isLive ? 'So far this has not been recorded.' : 'It is not known whether this was recorded.'} If it is, that will
      show here. Sending it again is safe.
    </p>
  )
}

/**
 * `stamp` is what polling shows of the thing that the request would change. Once that differs, the page shows the true
 * outcome, so only a refusal is still worth telling. `isLive` says that polling works.
 */
export function useSending(stamp: string, isLive: boolean): Sending {
  const [attempt, setAttempt] = useState<Attempt>()
  const isRefused = typeof attempt?.result === 'object' && attempt.result.isDefinite
  const current = attempt?.stamp === stamp || isRefused ? attempt : undefined
  return {
    busy: current !== undefined && current.result === undefined,
    notice: current && <Notice result={current.result} isLive={isLive} />,
    async send<T>(method: string, path: string, body?: object) {
      const own = { stamp }
      const end = (result: Attempt['result']): void => setAttempt((last) => (last === own ? { stamp, result } : last))
      setAttempt(own)
      try {
        const reply = await send<T>(method, path, body)
        end('recorded')
        return reply
      } catch (error) {
        end(error as Refusal)
        return undefined
      }
    },
  }
}
