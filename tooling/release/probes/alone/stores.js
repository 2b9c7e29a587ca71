import assert from 'node:assert/strict'
import { openStore } from '@reins/stores'
import { sqliteStore } from '@reins/stores/sqlite'
import { keepsAnApproval } from '../refunds.js'

export async function probe({ peers, postgres, s3 }) {
  await keepsAnApproval(sqliteStore('direct.db'))
  await keepsAnApproval(await openStore('opened.db'))
  const places = { pg: postgres, '@aws-sdk/client-s3': `s3://${s3.bucket}/opened` }
  for (const [driver, place] of Object.entries(places)) {
    if (peers) await keepsAnApproval(await openStore(place))
    else await assert.rejects(openStore(place), new RegExp(`npm install ${driver}`))
  }
}
