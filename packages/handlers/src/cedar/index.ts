export { CedarAuthorization } from './cedar-authorization.ts'
export type { CedarAuthorizationConfig, CedarRequest } from './options.ts'
