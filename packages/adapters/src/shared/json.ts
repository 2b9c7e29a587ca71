import type { ToolInput } from '@reins/core'

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** A model's arguments, or nothing if the text is not a JSON object. */
export function parseArguments(text: string): ToolInput | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return isObject(value) ? (value as ToolInput) : undefined
  } catch {
    return undefined
  }
}

/** A copy of `value` as it would come back from a store. */
export function asStored<T>(value: unknown): T {
  return JSON.parse(JSON.stringify(value))
}
