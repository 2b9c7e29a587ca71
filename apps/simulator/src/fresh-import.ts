import { createJiti, type TransformOptions, type TransformResult } from 'jiti'

// Not imported, or a bundler would try to follow each `require` below.
const { createRequire, registerHooks } = process.getBuiltinModule('node:module')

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
    const options = { moduleCache: false, fsCache: false, interopDefault: false, virtualModules: reinsPackages(file) }
    return await createJiti(file, { ...options, transform: compileOnce }).import(file)
  } finally {
    hooks.deregister()
  }
}

/** `@reins/*` from the project around `file` or, where that has none, from the simulator's own install. */
function reinsPackages(file: string): Record<string, unknown> {
  const own = createRequire(import.meta.url)
  const locate = (id: string) => {
    try {
      return createRequire(file).resolve(id)
    } catch {
      return id
    }
  }
  return new Proxy(
    {},
    {
      has: (_, id) => typeof id === 'string' && id.startsWith('@reins/'),
      get: (_, id) => own(locate(String(id))),
    },
  )
}
