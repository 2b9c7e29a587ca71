// This subpath loads no framework, so it can name a version on which an adapter's own subpath would fail to load.
import { type Adapter, checkVersions as check } from '../shared/versions.ts'

/**
 * Throws `unsupported` if a package that the adapter needs is installed in a version that it does not support. One
 * whose version cannot be found, as in a bundle, passes.
 */
export function checkVersions(adapter: Adapter): void {
  check(adapter)
}
