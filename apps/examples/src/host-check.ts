import { test } from 'node:test'
import { adapterSuite, type Host } from '@reins/simulator'

export function testAdapter(driver: Host): void {
  for (const { name, streaming, run } of adapterSuite(driver)) test(`${name} (streaming: ${streaming})`, run)
}
