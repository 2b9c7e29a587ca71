// Programs that run other commands.
import { flags, hasOption, type Parsed, parseFlags, valuesOf } from './flags.ts'
import { readFind } from './read-only/find.ts'
import { gitRunsCommand } from './read-only/git.ts'
import { isHarmlessSetting } from './variables.ts'
import { type Arg, anyWords, baseName } from './words.ts'

interface Wrapped {
  readonly commands?: readonly (readonly Arg[])[]
  /** Text that a shell will run. */
  readonly script?: Arg
  /** The wrapper adds no effect of its own. */
  readonly transparent: boolean
}

/** `'hidden'` means that it runs something, but what cannot be told for sure. */
type Unwrapped = Wrapped | 'hidden' | undefined
type Wrapper = (args: readonly Arg[]) => Unwrapped

function afterOptions(list: string, read: (parsed: Parsed) => Unwrapped): Wrapper {
  const syntax = { flags: flags(list), optionsFirst: true }
  return (args) => {
    const parsed = parseFlags(args, syntax)
    return typeof parsed === 'string' ? 'hidden' : read(parsed)
  }
}

const runs = (command: readonly Arg[], transparent = true): Unwrapped =>
  command.length > 0 ? { commands: [command], transparent } : undefined

/** For `env` and `sudo`, which take `NAME=value` before the command. */
function runsWithSettings({ operands }: Parsed, transparent: boolean): Unwrapped {
  const count = operands.findIndex(({ start }) => !start.includes('='))
  if (count < 0) return undefined
  // To env, a lone `-` is an option.
  if (operands[0]?.value === '-') return 'hidden'
  const harmless = operands.slice(0, count).every(({ known, value }) => known && isHarmlessSetting(value))
  return harmless ? runs(operands.slice(count), transparent) : 'hidden'
}

function xargs(parsed: Parsed): Unwrapped {
  const markers = valuesOf(parsed, '-I')
  if (!markers.every(({ known }) => known)) return 'hidden'
  const filled = parsed.operands.map((arg) => {
    const takesInput = markers.some((marker) => !arg.known || arg.value.includes(marker.value))
    return takesInput ? anyWords(arg.text, arg.value) : arg
  })
  // Without a command, xargs prints its input.
  return { commands: filled.length > 0 ? [[...filled, anyWords('(input of xargs)')]] : [], transparent: true }
}

const shell = afterOptions('-celux --login --noprofile --norc', (parsed) => {
  const [script] = parsed.operands
  // A shell reads `+e` and `-` as options too.
  return hasOption(parsed, '-c') && script?.known && !/^[+-]/.test(script.value)
    ? { script, transparent: true }
    : 'hidden'
})
const plain = (list: string, transparent = true): Wrapper =>
  afterOptions(list, ({ operands }) => runs(operands, transparent))
const hiddenAfter =
  (...subcommands: string[]): Wrapper =>
  // Other words can come first, as in `kubectl -n app exec` and `docker compose run`.
  (args) =>
    args.some(({ value }) => subcommands.includes(value)) ? 'hidden' : undefined

const ALWAYS_HIDDEN = `. alias ash bunx busybox caffeinate chroot chrt csh eval fish flock ionice ksh ltrace noglob npx nsenter
  parallel pkexec runuser script setsid source ssh strace su taskset tcsh trap unbuffer unshare watch zsh`

const WRAPPERS = new Map<string, Wrapper>([
  ...ALWAYS_HIDDEN.split(/\s+/).map((name): [string, Wrapper] => [name, () => 'hidden']),
  ...Object.entries<Wrapper>({
    bash: shell,
    dash: shell,
    sh: shell,
    builtin: plain(''),
    command: afterOptions('-pvV', (parsed) => (hasOption(parsed, '-v', '-V') ? undefined : runs(parsed.operands))),
    env: afterOptions('', (parsed) => runsWithSettings(parsed, true)),
    nice: plain('-n='),
    stdbuf: plain('-ioe='),
    time: plain('-pv'),
    timeout: afterOptions('-v -ks= --foreground --preserve-status --kill-after= --signal=', ({ operands }) =>
      operands[0]?.single ? runs(operands.slice(1)) : 'hidden',
    ),
    xargs: afterOptions('-0rtx -dILnPs= --null --no-run-if-empty --delimiter= --max-args= --max-procs=', xargs),
    exec: plain('', false),
    nohup: plain('', false),
    doas: plain('-n -u=', false),
    sudo: afterOptions('-EHn -gu= --user= --group=', (parsed) => runsWithSettings(parsed, false)),
    find: (args) => {
      const { commands } = readFind(args)
      return commands ? { commands, transparent: false } : 'hidden'
    },
    git: (args) => (gitRunsCommand(args) ? 'hidden' : undefined),
    bundle: hiddenAfter('exec'),
    docker: hiddenAfter('exec', 'run'),
    kubectl: hiddenAfter('exec'),
    npm: hiddenAfter('exec', 'x'),
    pnpm: hiddenAfter('exec', 'dlx'),
    poetry: hiddenAfter('run'),
    uv: hiddenAfter('run'),
    yarn: hiddenAfter('exec', 'dlx'),
  }),
])

/** What a command runs in its turn, if anything. */
export const unwrap = ([name, ...args]: readonly Arg[]): Unwrapped => name && WRAPPERS.get(baseName(name))?.(args)
