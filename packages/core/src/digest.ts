import { sha256 } from '#sha256'
import { canonical } from './json.ts'

export const digest = async (value: unknown): Promise<string> => sha256(canonical(value))

export const shortDigest = async (value: unknown): Promise<string> => (await digest(value)).slice(0, 32)

/** A 128-bit name for text, for where a digest cannot be awaited. It never authorises anything. */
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
