import { canonical } from './json.ts'

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'))

export async function digest(value: unknown): Promise<string> {
  const bytes = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(canonical(value)))
  let hex = ''
  for (const byte of new Uint8Array(bytes)) hex += HEX[byte]
  return hex
}

export const shortDigest = async (value: unknown): Promise<string> => (await digest(value)).slice(0, 32)

/** A 128-bit name for text, for where `crypto.subtle` cannot be awaited. It never authorises anything. */
export function fingerprint(text: string): string {
  let hex = ''
  for (const multiplier of [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f]) {
    let lane = multiplier ^ text.length
    for (let i = 0; i < text.length; i++) {
      lane = Math.imul(lane ^ text.charCodeAt(i), multiplier)
      lane ^= lane >>> 15
    }
    hex += (lane >>> 0).toString(16).padStart(8, '0')
  }
  return hex
}
