// For programs outside any host, such as the worker and the inbox, that must read a tool's schema as the hosts do.
export { asDraft2020, type SchemaReading } from '../shared/json-schema.ts'
export { checkSchema, jsonSchemaErrors, type SchemaError } from '../shared/schema.ts'
