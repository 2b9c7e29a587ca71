// Compares each package's public types with its committed public.api.md, or with --update writes that file.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor'
import { PACKAGES, type Package, publicEntries } from './packages.ts'

const update = process.argv.includes('--update')

function matches(released: Package): boolean {
  const { folder } = released
  const entries = publicEntries(released)
  const scratch = join(folder, '.turbo', 'api')
  const index = join(scratch, 'index.d.ts')
  // API Extractor takes one entry point, so several become namespaces.
  const lines = entries.map(({ id, file }) => {
    const namespace = entries.length > 1 ? `as ${id.replace(/\W/g, '_')} ` : ''
    return `export * ${namespace}from '../../${file}'\n`
  })
  mkdirSync(scratch, { recursive: true })
  writeFileSync(index, lines.join(''))
  const silent = { default: { logLevel: ExtractorLogLevel.None } }
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: index,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          files: [index],
          compilerOptions: { module: 'nodenext', target: 'esnext', skipLibCheck: true },
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: 'public',
        reportFolder: folder,
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
      messages: { compilerMessageReporting: silent, extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  })
  return Extractor.invoke(config, {
    localBuild: update,
    printApiReportDiff: !update,
    messageCallback(message) {
      message.handled = message.logLevel !== ExtractorLogLevel.Warning && message.logLevel !== ExtractorLogLevel.Error
    },
  }).succeeded
}

const changed = PACKAGES.filter((each) => each.entries.length > 0 && !matches(each))
if (changed.length > 0) {
  console.error(`The public API of ${changed.map(({ name }) => name).join(', ')} has changed.`)
  console.error('If nothing that users rely on is gone, run `npm run api` and commit the reports.')
  process.exitCode = 1
}
