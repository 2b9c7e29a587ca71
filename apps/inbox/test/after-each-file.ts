// Files share a process, so a hook in tabs.ts itself would serve only the first file to import it.
import { afterAll } from 'vitest'
import { closeBrowsers } from './tabs.ts'

afterAll(closeBrowsers)
