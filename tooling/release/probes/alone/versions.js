import assert from 'node:assert/strict'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { checkVersions as checkForSimulator } from '@reins/adapters/internal/versions'
import { checkVersions } from '@reins/adapters/versions'

export function probe({ peers }) {
  if (peers) return checkVersions('openai-agents')
  const folder = 'node_modules/@openai/agents'
  mkdirSync(folder, { recursive: true })
  writeFileSync(`${folder}/package.json`, '{ "name": "@openai/agents", "version": "0.1.0" }')
  try {
    for (const check of [checkVersions, checkForSimulator]) {
      assert.throws(() => check('openai-agents'), /does not support @openai\/agents 0\.1\.0/)
    }
  } finally {
    rmSync(folder, { recursive: true })
  }
}
