import { isDeepStrictEqual } from 'node:util'
import type { Principal } from '@reins/core'
import { asStored } from './json.ts'

/** The very same items, in the same order. */
export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at])
}

/** `stored` has been through JSON, and `given` is as the application gave it. */
export function samePrincipal(stored: Principal | undefined, given: Principal | undefined): boolean {
  return isDeepStrictEqual(stored ?? null, asStored(given ?? null))
}
