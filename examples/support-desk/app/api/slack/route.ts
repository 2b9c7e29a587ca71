import { slackActions } from '@reins/worker'
import { gate } from '@/reins.config.ts'
import { findPerson } from '@/stand-ins/people.ts'

export const POST = slackActions({ gate, signingSecret: process.env.SLACK_SIGNING_SECRET ?? '', identify: findPerson })
