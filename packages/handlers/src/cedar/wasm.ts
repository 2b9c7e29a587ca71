// Cedar reads its .wasm file from beside its own source, which a bundler moves. So Node loads it, from node_modules,
// in a way that bundlers do not follow. Import only types from the package itself.
import type * as Cedar from '@cedar-policy/cedar-wasm/nodejs'

const load = process.getBuiltinModule('node:module').createRequire(import.meta.url)

export const {
  checkParseEntities,
  checkParseSchema,
  policySetTextToParts,
  policyToJson,
  policyToText,
  preparsePolicySet,
  preparseSchema,
  schemaToJsonWithResolvedTypes,
  schemaToText,
  statefulIsAuthorized,
  validate,
}: typeof Cedar = load('@cedar-policy/cedar-wasm/nodejs')
