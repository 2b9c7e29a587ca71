// Core is compiled without Node's types, so that nothing else in it comes to depend on Node.
declare const process: { getBuiltinModule(id: 'node:crypto'): { hash(algorithm: string, data: string): string } }

/**
 * `crypto.subtle` would go to another thread and back, which takes far longer than hashing a call does. The module is
 * fetched here, since an `import` of it takes longer than loading all of core.
 */
export const sha256 = async (text: string): Promise<string> =>
  process.getBuiltinModule('node:crypto').hash('sha256', text)
