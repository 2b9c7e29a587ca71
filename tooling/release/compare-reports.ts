// Compiles two sets of API reports as one program, so that the types of other libraries are the same in both.
import { join } from 'node:path'
import ts from 'typescript-6'
import { Comparison } from './breaks.ts'

export interface Reports {
  /** Such as `@reins/core`. */
  readonly name: string
  /** Where the package's imports are resolved. */
  readonly folder: string
  readonly before: string
  readonly after: string
}

const SIDES = ['before', 'after'] as const
const OPTIONS = { strict: true, module: ts.ModuleKind.NodeNext, types: ['node'], skipLibCheck: true }

export function breaksIn(packages: readonly Reports[], madeByReins: readonly string[] = []): string[] {
  const pathOf = ({ folder }: Reports, side: string): string => join(folder, side)
  const files = new Map<string, string>()
  for (const side of SIDES) {
    for (const each of packages) {
      let code = each[side].slice(each[side].indexOf('```ts') + 5, each[side].lastIndexOf('```'))
      // A package with several entry points has a namespace for each.
      code = code.replace(/^declare namespace/gm, 'export $&')
      for (const other of packages)
        code = code.replaceAll(`'${other.name}'`, JSON.stringify(`${pathOf(other, side)}.js`))
      // Without the last line, a declaration file exports even what it does not say that it does.
      files.set(`${pathOf(each, side)}.d.ts`, `${code}\nexport {}`)
    }
  }
  const host = ts.createCompilerHost(OPTIONS)
  host.fileExists = (file) => files.has(file) || ts.sys.fileExists(file)
  host.readFile = (file) => files.get(file) ?? ts.sys.readFile(file)
  const program = ts.createProgram([...files.keys()], OPTIONS, host)
  const checker = program.getTypeChecker()
  const comparison = new Comparison(checker, madeByReins)
  const moduleOf = (each: Reports, side: string): ts.Symbol =>
    checker.getSymbolAtLocation(program.getSourceFile(`${pathOf(each, side)}.d.ts`) as ts.SourceFile) as ts.Symbol
  const breaks = packages.flatMap((each) =>
    comparison.exports(moduleOf(each, 'before'), moduleOf(each, 'after'), each.name),
  )
  return [...new Set(breaks)]
}
