// For programs that run a tool outside any host, such as the worker, and must read its schema as the hosts do.
export { checkSchema } from '../shared/schema.ts'
