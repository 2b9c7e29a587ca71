import { postgresStore } from '@reins/stores/postgres'
import { pgBossQueue } from '@reins/worker/pg-boss'
import { paysInTheBackground } from '../background.js'

export const probe = ({ postgres }) => paysInTheBackground(postgresStore(postgres), { queue: pgBossQueue(postgres) })
