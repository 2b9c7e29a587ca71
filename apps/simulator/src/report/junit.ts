import { stripVTControlCharacters } from 'node:util'
import XmlBuilder from 'fast-xml-builder'
import { stringify } from 'yaml'
import { involvedIn } from '../check/format.ts'
import type { CheckReport, Finding } from '../check/report.ts'
import { formatEntry, formatResult } from '../scenario/format.ts'
import type { RunReport } from '../scenario/run.ts'
import { visibleLines } from '../terminal.ts'

interface TestCase {
  readonly '@_name': string
  readonly '@_classname': string
  readonly failure?: { readonly '@_message': string; readonly '#text': string }
}

// XML has no way to write control characters or the last two of a plane, so they are spelt out.
const legal = (_: string, value: unknown): string =>
  visibleLines(String(value)).replace(/[\ufffe\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`)

const builder = new XmlBuilder({
  format: true,
  ignoreAttributes: false,
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
  tagValueProcessor: legal,
  attributeValueProcessor: legal,
})

function testCase(group: string, name: string, messages: readonly string[], details: () => string): TestCase {
  const passed = { '@_name': name, '@_classname': group }
  if (messages.length === 0) return passed
  return { ...passed, failure: { '@_message': messages.join(' '), '#text': stripVTControlCharacters(details()) } }
}

function scenarioCases({ scenarios }: RunReport): TestCase[] {
  return scenarios.map((result) =>
    testCase(
      result.where.replace(/:\d+$/, ''),
      result.host === 'bedrock' ? result.name : `${result.name} on ${result.host}`,
      result.failures.map(({ where, message }) => `${where}: ${message}.`),
      () => formatResult(result),
    ),
  )
}

/** A case for each handler and invariant, so that a case keeps its name from the day it fails to the day it is fixed. */
function checkCases({ handlers, invariants, findings, seed }: CheckReport): TestCase[] {
  const summary = (finding: Finding): string => [finding.message, ...involvedIn(finding)].join(' ')
  const explain = (finding: Finding): string =>
    [
      summary(finding),
      ...finding.trace.flatMap(formatEntry),
      '',
      `Seed ${seed}. As a scenario:`,
      stringify(finding.scenario),
    ].join('\n')
  const subjects = new Map<string, { group: string; name: string; found: Finding[] }>()
  const subject = (group: string, name: string) => {
    const known = subjects.get(`${group} ${name}`) ?? { group, name, found: [] }
    subjects.set(`${group} ${name}`, known)
    return known
  }
  for (const name of handlers) subject('handlers', name)
  for (const name of invariants) subject('invariants', name)
  for (const finding of findings) {
    const { invariant, handler, kind } = finding
    subject(invariant === undefined ? 'handlers' : 'invariants', invariant ?? handler ?? kind).found.push(finding)
  }
  return [...subjects.values()].map(({ group, name, found }) =>
    testCase(group, name, found.map(summary), () => found.map(explain).join('\n')),
  )
}

/** The report of `runScenarios` or `checkHandlers` as JUnit XML. */
export function formatJunit(report: RunReport | CheckReport): string {
  const checked = 'findings' in report
  const cases = checked ? checkCases(report) : scenarioCases(report)
  const totals = {
    '@_name': checked ? 'reins-sim check' : 'reins-sim run',
    '@_tests': cases.length,
    '@_failures': cases.filter(({ failure }) => failure).length,
    '@_errors': 0,
    ...(checked && { '@_time': (report.durationMs / 1000).toFixed(3) }),
  }
  const notes = checked && [`Seed ${report.seed}, ${report.runs} runs.`, ...report.notes.map(({ message }) => message)]
  return builder.build({
    '?xml': { '@_version': '1.0', '@_encoding': 'UTF-8' },
    testsuites: {
      ...totals,
      testsuite: { ...totals, testcase: cases, ...(notes && { 'system-out': notes.join('\n') }) },
    },
  })
}
