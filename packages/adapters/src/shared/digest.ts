import { hash } from 'node:crypto'

export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value, bytesAsDigest))
}

/** As JSON, bytes take many times their size. */
function bytesAsDigest(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const raw = this[key]
  const bytes = raw instanceof ArrayBuffer ? new Uint8Array(raw) : raw
  return bytes instanceof Uint8Array ? hash('sha256', bytes) : value
}
