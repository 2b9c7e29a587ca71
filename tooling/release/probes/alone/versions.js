import assert from 'node:assert/strict'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { checkVersions } from '@reins/adapters/versions'

export function probe({ peers }) {
  if (peers) return checkVersions('openai-agents')
  const folder = 'node_modules/@openai/agents'
  mkdirSync(folder, { recursive: true })
  writeFileSync(`${folder}/package.json`, '{ "name": "@openai/agents", "version": "0.1.0" }')
  try {
    assert.throws(() => checkVersions('openai-agents'), /does not support @openai\/agents 0\.1\.0/)
  } finally {
    rmSync(folder, { recursive: true })
  }
}
