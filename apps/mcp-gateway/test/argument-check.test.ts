import { expect, test } from 'vitest'
import { ORDINARY_SCHEMAS } from '../../../tests/hosts/test/ordinary-schemas.ts'
import { Catalog } from '../src/catalog.ts'

test.each(ORDINARY_SCHEMAS)('%s is checked, and not refused', async (_, v, fits, breaks) => {
  for (const $schema of [undefined, 'http://json-schema.org/draft-07/schema#']) {
    const tools = [{ name: 't', inputSchema: { $schema, type: 'object', properties: { v } } }]
    const catalog = new Catalog({ request: async () => ({ tools }) })
    expect((await catalog.describe('t', { v: fits })).invalid).toBeUndefined()
    expect((await catalog.describe('t', { v: breaks })).invalid).toMatch(/^INVALID_ARGUMENTS: data\/v/)
  }
})
