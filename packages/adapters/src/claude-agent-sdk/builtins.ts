// An `import` of these also loads every part that Node leaves until first use, and `reins-hook` would pay for each event.
export const { readFileSync } = process.getBuiltinModule('node:fs')
export const { isDeepStrictEqual } = process.getBuiltinModule('node:util')
