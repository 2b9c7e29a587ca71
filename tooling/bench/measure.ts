import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'

/** Does some work and resolves to the milliseconds that one unit of it took. */
export type Sample = () => Promise<number>

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] as number
}

export function timed(times: number, work: () => unknown): Sample {
  return async () => {
    const start = performance.now()
    for (let count = 0; count < times; count++) await work()
    return (performance.now() - start) / times
  }
}

/** Medians of both sides, which take turns to go first so that drift hits them alike. A fifth as many rounds warm up. */
export async function beside(ours: Sample, peer: Sample, rounds: number): Promise<[ours: number, peer: number]> {
  const sides = [ours, peer].map((sample) => ({ sample, times: [] as number[] }))
  for (let round = -Math.ceil(rounds / 5); round < rounds; round++) {
    for (const { sample, times } of round % 2 ? sides : sides.toReversed()) {
      const time = await sample()
      if (round >= 0) times.push(time)
    }
  }
  return sides.map(({ times }) => median(times)) as [number, number]
}

function duration(ms: number): string {
  const [value, unit] = ms < 0.001 ? [ms * 1e6, 'ns'] : ms < 1 ? [ms * 1e3, 'µs'] : [ms, 'ms']
  return `${Number(value.toPrecision(3))} ${unit}`
}

export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`

export function row(work: string, ours: string, peer = '', ratio = '', target = ''): void {
  console.log(`| ${work} | ${ours} | ${peer} | ${ratio} | ${target} |`)
}

const verdict = (isMet: boolean): string => (isMet ? 'met' : '**missed**')

export function faster(work: string, [ours, peer]: readonly [number, number], target: number): void {
  const ratio = peer / ours
  row(work, duration(ours), duration(peer), `${ratio.toFixed(1)}× faster`, `${target}×: ${verdict(ratio >= target)}`)
}

export function within(work: string, [ours, peer]: readonly [number, number], target: number, show = duration): void {
  const ratio = ours / peer
  row(work, show(ours), show(peer), `${ratio.toFixed(2)}×`, `${target}×: ${verdict(ratio <= target)}`)
}

/** Shows times for one unit of work as units a second. */
export function throughput(work: string, [ours, peer]: readonly [number, number], target: number): void {
  const rate = (ms: number): string => `${Math.round(1000 / ms)}/s`
  const ratio = peer / ours
  row(work, rate(ours), rate(peer), `${ratio.toFixed(2)}×`, `${target}× or more: ${verdict(ratio >= target)}`)
}

export function atMost(work: string, count: number, target: number): void {
  row(work, String(Number(count.toFixed(1))), '', '', `${target}: ${verdict(count <= target)}`)
}

export function scratch(name: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'reins-bench-'))
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
  return join(folder, name)
}

/** Runs a new Node process and parses what it prints. */
export async function inProcess<Result>(...args: string[]): Promise<Result> {
  const { stdout } = await promisify(execFile)(process.execPath, ['--no-warnings', ...args], {
    cwd: import.meta.dirname,
  })
  return JSON.parse(stdout)
}
