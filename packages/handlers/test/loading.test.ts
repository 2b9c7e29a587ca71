import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'

/** The libraries that a new process has loaded after running this code against the build. */
function librariesAfter(code: string): string[] {
  const program = `
    const found = new Set()
    process.getBuiltinModule('node:module').registerHooks({
      resolve(specifier, context, next) {
        if (!/^(\\.|#|node:|@reins\\/)/.test(specifier)) found.add(specifier)
        return next(specifier, context)
      },
    })
    const handlers = await import('@reins/handlers')
    await import('@reins/handlers/internal/config')
    ${code}
    console.log(JSON.stringify([...found].sort()))`
  const options = { cwd: import.meta.dirname, encoding: 'utf8' } as const
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '--eval', program], options))
}

test.each([
  ['', []],
  [`handlers.denyTools({ tools: 'rm*' })`, ['picomatch']],
  [`handlers.schemaCheck({ tools: 'pay', schema: { type: 'object' } })`, ['@cfworker/json-schema', 'picomatch']],
])('a library loads only with a handler that needs it (%#)', (code, libraries) => {
  expect(librariesAfter(code)).toEqual(libraries)
})
