// A stand-in for sign-in. It believes an unsigned cookie, so anyone can be anyone. Replace it before you deploy.
import { cookies } from 'next/headers'

export const PEOPLE = [{ by: 'customer' }, { by: 'clerk', roles: ['finance'] }, { by: 'cfo', roles: ['finance'] }]

/** Here a person's Slack id is their name. */
export const findPerson = ({ id }: { id?: string }) => PEOPLE.find(({ by }) => by === id)

/** The chat and the inbox each have a cookie, so that one browser can play both sides. */
export const signedIn = async (cookie: 'chat' | 'inbox') => findPerson({ id: (await cookies()).get(cookie)?.value })
