// Core is compiled without Node's types, so that nothing else in it comes to depend on Node.
declare module 'node:crypto' {
  export function hash(algorithm: string, data: string): string
}
