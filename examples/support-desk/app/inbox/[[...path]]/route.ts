import { createInbox } from '@reins/inbox'
import { gate } from '@/reins.config.ts'
import { signedIn } from '@/stand-ins/people.ts'

// The inbox shows every customer's calls, so only staff get in.
const authenticate = () => signedIn('inbox').then((person) => (person?.roles?.length ? person : undefined))
const inbox = createInbox({ gate, basePath: '/inbox', authenticate })

export { inbox as DELETE, inbox as GET, inbox as POST }
