// A 2026 server can demand that arguments marked `x-mcp-header` also come as headers. The SDK adds them only in
// `callTool`, which would also throw away a result that breaks the tool's output schema.

export interface Schema {
  readonly properties?: Record<string, Schema | undefined>
  readonly 'x-mcp-header'?: unknown
}

function encode(text: string): string {
  const isPlain = /^[\x20-\x7e]+$/.test(text) && text === text.trim() && !text.startsWith('=?base64?')
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`
}

export function paramHeaders(schema: Schema | undefined, value: unknown): [string, string][] {
  if (!schema || value === undefined || value === null) return []
  if (typeof value === 'object') {
    return Object.entries(value).flatMap(([key, inner]) => paramHeaders(schema.properties?.[key], inner))
  }
  const name = schema['x-mcp-header']
  return typeof name === 'string' ? [[`Mcp-Param-${name}`, encode(String(value))]] : []
}
