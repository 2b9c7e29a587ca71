// biome-ignore lint/correctness/noNodejsModules: only Node is given this file, by `imports` in package.json.
import { hash } from 'node:crypto'

/** `crypto.subtle` would go to another thread and back, which takes far longer than hashing a call does. */
export const sha256 = async (text: string): Promise<string> => hash('sha256', text)
