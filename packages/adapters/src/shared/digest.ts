import { hash } from 'node:crypto'

export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value, bytesAsDigest))
}

export const shortDigest = (value: unknown): string => digest(value).slice(0, 32)

/** As JSON, bytes take many times their size. */
function bytesAsDigest(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const raw = this[key]
  const bytes = raw instanceof ArrayBuffer ? new Uint8Array(raw) : raw
  return bytes instanceof Uint8Array ? hash('sha256', bytes) : value
}
