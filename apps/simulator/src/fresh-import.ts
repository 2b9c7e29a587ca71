import { reinsPackages } from '@reins/handlers/internal/config'
import { createJiti, type TransformOptions, type TransformResult } from 'jiti'

const { registerHooks } = process.getBuiltinModule('node:module')

const MARK = '?reins-load='
let loads = 0
let previous: Promise<unknown> = Promise.resolve()

const compiled = new Map<string, TransformResult>()

/** Compiling is most of the cost of a load, and `check` loads one config many times. */
function compileOnce(options: TransformOptions): TransformResult {
  const key = JSON.stringify([options.filename, options.async, options.source])
  const result = compiled.get(key) ?? (createJiti(import.meta.url).options.transform as typeof compileOnce)(options)
  compiled.set(key, result)
  return result
}

/** Evaluates a module and the local files that it imports again, as a new process would. Packages load once. */
export function freshImport(file: string): Promise<Record<string, unknown>> {
  // One at a time, because module hooks are process-wide.
  const loading = previous.then(() => evaluate(file))
  previous = loading.catch(() => undefined)
  return loading
}

async function evaluate(file: string): Promise<Record<string, unknown>> {
  const mark = `${MARK}${++loads}`
  // jiti leaves JavaScript modules to Node, whose cache only a new URL gets past.
  const hooks = registerHooks({
    resolve(specifier, context, next) {
      const found = next(specifier, context)
      const parent = context.parentURL ?? ''
      const reached = parent.includes('/node_modules/jiti/') || (parent.endsWith(mark) && /^[.#]/.test(specifier))
      const local = /^file:[^?]*\.m?[jt]s$/.test(found.url) && !found.url.includes('/node_modules/')
      return reached && local ? { ...found, url: found.url + mark } : found
    },
  })
  try {
    const virtualModules = reinsPackages(file, import.meta.url)
    const options = { moduleCache: false, fsCache: false, interopDefault: false, virtualModules }
    return await createJiti(file, { ...options, transform: compileOnce }).import(file)
  } finally {
    hooks.deregister()
  }
}
