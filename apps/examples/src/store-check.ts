// Run it in an empty folder. Put your own store in place of sqliteStore.
import { test } from 'node:test'
import { storeSuite } from '@reins/simulator'
import { sqliteStore } from '@reins/stores/sqlite'

for (const { name, run } of storeSuite(() => sqliteStore('scratch.db'))) test(name, run)
