import { createHash } from 'node:crypto'
import { type Awaitable, type Gate, ReinsError } from '@reins/core'
import { z } from 'zod'

/** Who answers, and the roles that approver rules may ask of them. */
export interface Person {
  readonly by: string
  readonly roles?: readonly string[]
}

export interface InboxOptions {
  /** It needs the agents' store, and no handlers. */
  readonly gate: Gate
  /** Each person's bearer token, by the name that their answers are recorded under. */
  readonly tokens?: Readonly<Record<string, string | { readonly token: string; readonly roles?: readonly string[] }>>
  /** In place of `tokens`: whoever sent the request, or just their name, or nothing to refuse it. Leave the body unread. */
  readonly authenticate?: (request: Request) => Awaitable<Person | string | null | undefined>
  /** Those who hold this role, or one of these, can read every call. Others see one under an approver rule only if it concerns them. */
  readonly auditorRole?: string | readonly string[]
  /** Only those who hold this role, or one of these, may reconcile. By default everyone may. */
  readonly reconcileRole?: string | readonly string[]
  /** The same, for revoking trust. */
  readonly revokeRole?: string | readonly string[]
  /** Host names, besides loopback, by which people reach the inbox. */
  readonly hosts?: readonly string[]
  /** Where it is mounted, such as `/inbox`. The default is the root. */
  readonly basePath?: string
}

export interface Settings {
  readonly gate: Gate
  readonly authenticate: NonNullable<InboxOptions['authenticate']>
  readonly usesTokens: boolean
  readonly roles: Readonly<Partial<Record<'auditor' | 'reconcile' | 'revoke', readonly string[]>>>
  readonly hosts: ReadonlySet<string>
  readonly basePath: string
}

export const hostnameOf = (host: string): string | undefined => URL.parse(`http://${host}`)?.hostname

const TOKEN = 'a token must be at least 16 letters, digits or any of - . _ ~ + / ='
const isHost = (host: string): boolean => !/[/*@?#]/.test(host) && hostnameOf(host) !== undefined

export const isRoles = (roles: unknown): boolean =>
  roles === undefined || (Array.isArray(roles) && roles.every((role) => typeof role === 'string' && role.trim()))

interface Holder {
  readonly token: string
  readonly roles?: readonly string[]
}

const toHolder = (value: unknown): Holder => (value && typeof value === 'object' ? value : { token: value }) as Holder

const roleOption = z
  .custom<string | string[]>(
    (given) => isRoles([given].flat()) && [given].flat().length > 0,
    'give the name of a role, or a list of them',
  )
  .transform((given) => [given].flat())
  .optional()

const schema = z.strictObject({
  gate: z.custom<Gate>((gate) => typeof (gate as Gate)?.decide === 'function', 'give the result of createGate'),
  // No message quotes a name: with the pair the wrong way round, that would be the token.
  tokens: z
    .record(z.string(), z.unknown().transform(toHolder), 'give { "name": "token" }')
    .superRefine((tokens, context) => {
      for (const [i, [name, { token, roles, ...rest }]] of Object.entries(tokens).entries()) {
        const entry = Object.keys(tokens).length > 1 ? `in entry ${i + 1}, ` : ''
        if (!name.trim()) context.addIssue(`${entry}the name is blank`)
        if (typeof token !== 'string' || !/^[\w.~+/=-]{16,}$/.test(token)) context.addIssue(entry + TOKEN)
        if (!isRoles(roles)) context.addIssue(`${entry}roles must be a list of names, such as ["finance"]`)
        if (Object.keys(rest).length > 0) context.addIssue(`${entry}give only "token" and "roles"`)
      }
    })
    .refine((tokens) => Object.keys(tokens).length > 0, 'name at least one person')
    .refine(
      (tokens) => new Set(Object.values(tokens).map(({ token }) => token)).size === Object.keys(tokens).length,
      'two names share a token',
    )
    .optional(),
  authenticate: z
    .custom<Settings['authenticate']>((value) => typeof value === 'function', 'give a function')
    .optional(),
  auditorRole: roleOption,
  reconcileRole: roleOption,
  revokeRole: roleOption,
  hosts: z
    .array(z.string())
    .refine((hosts) => hosts.every(isHost), 'give a bare host name, such as inbox.example.com')
    .default([]),
  basePath: z
    .string()
    .regex(/^(\/[\w.~-]+)*\/?$/, 'give a path such as /inbox')
    .default(''),
})

export const problems = ({ issues }: z.ZodError): string =>
  issues.map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message)).join('; ')

/** Tokens are looked up by hash, so the time taken says nothing about them. */
function byToken(tokens: Readonly<Record<string, Holder>>): Settings['authenticate'] {
  const hash = (token: string): string => createHash('sha256').update(token).digest('hex')
  const people = new Map(Object.entries(tokens).map(([by, { token, roles }]) => [hash(token), { by, roles }]))
  return ({ headers }) => people.get(hash(/^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? ''))
}

export function readOptions(options: InboxOptions): Settings {
  const { data, error } = schema.safeParse(options)
  if (error) throw new ReinsError('invalid_config', `The inbox cannot start. ${problems(error)}.`)
  const { gate, tokens, authenticate, hosts, basePath } = data
  if (!tokens === !authenticate) {
    throw new ReinsError('invalid_config', 'The inbox must know who answers: give either `tokens` or `authenticate`.')
  }
  return {
    gate,
    authenticate: authenticate ?? byToken(tokens ?? {}),
    usesTokens: !authenticate,
    roles: { auditor: data.auditorRole, reconcile: data.reconcileRole, revoke: data.revokeRole },
    hosts: new Set(['localhost', '127.0.0.1', '[::1]', ...hosts].map((host) => hostnameOf(host) as string)),
    basePath: basePath.replace(/\/$/, ''),
  }
}
