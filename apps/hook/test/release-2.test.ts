// The settings that release 2 printed, with a name in place of each path. Never edit them: see tooling/fixtures.ts.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { textFixture } from '../../../tooling/fixtures.ts'
import { configWith, toolCall, workspace } from './command.ts'

test("release 2's settings still run the hook, on the same store and for the same principal", async () => {
  const { run, start, home, inbox } = workspace(configWith("return { type: 'proceed' }"))
  const paths = { NODE: process.execPath, PACKAGE: join(import.meta.dirname, '..'), HOME: home }
  const settings = await textFixture(`${import.meta.dirname}/fixtures/release-2/settings.json`, async () => {
    const { output } = await run(['settings', '-c', 'reins.config.ts', '--principal', 'developer'])
    const text = `${JSON.stringify(output, null, 2)}\n`
    return Object.entries(paths).reduce((left, [name, path]) => left.replaceAll(path, `\\"$${name}\\"`), text)
  })
  const { hooks } = JSON.parse(settings)
  for (const event of [toolCall(), toolCall({ hook_event_name: 'PostToolUse', tool_response: { stdout: 'hello' } })]) {
    const [{ command }] = hooks[event.hook_event_name][0].hooks
    expect(await start('sh', ['-c', command], event, { env: paths })).toMatchObject({ code: 0, stderr: '' })
  }
  expect(await inbox().recorded({ sessionId: 'session' })).toMatchObject([
    { approval: { status: 'done', principal: 'developer' } },
  ])
})
