import { z } from 'zod'

/** The answer of an agent that is `structured`. */
export const ANSWER = z.object({ reply: z.string() })
