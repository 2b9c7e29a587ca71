/** A handler of tool calls. */
export const on = (name, beforeToolCall, more) => ({ name, beforeToolCall, ...more })
