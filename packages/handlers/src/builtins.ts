// An `import` of these modules also loads the parts that Node would have left until first use, such as streams.
// That is most of the time that importing this package would take, and `reins-hook` pays it on every call.
export const {
  appendFileSync,
  closeSync,
  fstatSync,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
} = process.getBuiltinModule('node:fs')

export const { isDeepStrictEqual } = process.getBuiltinModule('node:util')

export const sha256 = (text: string, encoding: 'hex' | 'base64'): string =>
  process.getBuiltinModule('node:crypto').hash('sha256', text, encoding)
