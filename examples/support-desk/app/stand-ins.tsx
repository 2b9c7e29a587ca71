import { cookies } from 'next/headers'
import { PEOPLE } from '@/stand-ins/people.ts'

async function signIn(cookie: string, name: string) {
  'use server'
  const jar = await cookies()
  jar.set(cookie, name, { httpOnly: true, sameSite: 'lax' })
}

/** Lets one visitor play every part. It goes when stand-ins/people.ts does. */
export async function StandIns() {
  const jar = await cookies()
  const button = (cookie: string, name: string, label: string) => (
    <form key={name} action={signIn.bind(null, cookie, name)}>
      <button type="submit" aria-pressed={jar.get(cookie)?.value === name}>
        {label}
      </button>
    </form>
  )
  return (
    <aside>
      <h2>Stand-in sign-in</h2>
      {button('chat', 'customer', 'Chat as customer')}
      {PEOPLE.map(({ by }) => button('inbox', by, `Use the inbox as ${by}`))}
      <h2>Approve a refund</h2>
      <a href="/inbox" target="_blank" rel="noopener">
        Inbox
      </a>
      <a href={new URL('/', process.env.SLACK_API_URL ?? 'https://slack.com').href} target="_blank" rel="noopener">
        Slack stand-in
      </a>
    </aside>
  )
}
