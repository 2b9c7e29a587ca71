// One server and one database for a whole run. `agents()` makes a schema in it for each store.
import type { TestProject } from 'vitest/node'
import { startPostgres } from '../../../tooling/services.ts'

export default async function setup(project: TestProject) {
  const server = await startPostgres()
  project.provide('postgres', await server.database())
  return () => server.stop()
}
