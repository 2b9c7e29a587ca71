// For programs outside any host, such as the worker and the inbox, that must read a tool's schema as the hosts do.
export { checkSchema, jsonSchemaErrors, type SchemaError } from '../shared/schema.ts'
