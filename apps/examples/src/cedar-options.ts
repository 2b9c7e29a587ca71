import { CedarAuthorization } from '@reins/handlers/cedar'

export const byRole = new CedarAuthorization({
  policies: 'permit (principal, action, resource) when { context.session.role == "admin" };',
  principalResolver: ({ user }) => (typeof user === 'string' ? { type: 'User', id: user } : undefined),
  contextEnricher: ({ invocationState }) => ({ role: invocationState.role ?? 'guest' }),
})

export const byOwner = new CedarAuthorization({
  schema: `
    entity User;
    entity Document { owner: User };
    action edit appliesTo { principal: User, resource: Document };`,
  policies: 'permit (principal, action == Action::"edit", resource) when { resource.owner == principal };',
  entities: [{ uid: { type: 'Document', id: 'plan' }, attrs: { owner: { type: 'User', id: 'u1' } }, parents: [] }],
  request: ({ principal, toolUse }) => ({
    principal: { type: 'User', id: String(principal) },
    action: { type: 'Action', id: toolUse.name },
    resource: { type: 'Document', id: String(toolUse.input.document) },
  }),
})

export function reloadOrReport(cedar: CedarAuthorization, report: (problem: unknown) => void): void {
  try {
    cedar.reload()
  } catch (error) {
    report(error) // the old policies are still in force
  }
}
