// The subcommands of git that read, with their options.
import { flags, hasOption, notListed, parseFlags, valuesOf } from '../flags.ts'
import { type Arg, mayBeOption, quote } from '../words.ts'
import { atMost, type Objection, type Reader, readsByPosition, readsWith } from './reader.ts'

const GLOBAL = {
  flags: flags('-P -cC= --no-pager --no-optional-locks --literal-pathspecs --version'),
  optionsFirst: true,
}

/** Settings for `-c` that change only the look of the output. Many others name a program. */
const HARMLESS_SETTING = /^(?:(?:color\.[a-z]+|core\.quote[pP]ath)=\w+|core\.pager=(?:cat)?)$/

/** The subcommand and its arguments, or why the options before it are not known to be harmless. */
function afterGitOptions(args: readonly Arg[]): readonly Arg[] | string {
  const parsed = parseFlags(args, GLOBAL)
  if (typeof parsed === 'string') return parsed
  const setting = valuesOf(parsed, '-c').find(({ known, value }) => !known || !HARMLESS_SETTING.test(value))
  return setting ? notListed(setting) : parsed.operands
}

/** Subcommands that can run a command from their arguments, and the words that make them do so. */
const RUNS_WITH = new Map<string, RegExp>(
  Object.entries({
    archive: /^--exec/,
    bisect: /^run$/,
    clone: /^(?:-[a-z]*[cu]|--(?:co|u))/,
    difftool: /^(?:-[a-z]*x|--ext)/,
    fetch: /^--upl/,
    'filter-branch': /^--/,
    'for-each-repo': /^--/,
    grep: /^(?:-[a-zA-Z]*O|--op)/,
    'ls-remote': /^--(?:upl|exec)/,
    pull: /^--upl/,
    push: /^--(?:rece|e)/,
    rebase: /^(?:-[a-z]*x|--ex)/,
    submodule: /^foreach$/,
  }),
)

/** Whether the line may give git a command to run. An unlisted `-c` can also make an alias of any subcommand. */
export function gitRunsCommand(args: readonly Arg[]): boolean {
  const words = afterGitOptions(args)
  if (typeof words === 'string') return true
  const trigger = RUNS_WITH.get(words[0]?.value ?? '')
  if (!trigger) return false
  const dashes = words.findIndex(({ value }) => value === '--')
  const options = dashes < 0 ? words : words.slice(0, dashes)
  return words.some(({ value }) => trigger.test(value)) || options.some((arg) => !arg.known && mayBeOption(arg))
}

const DIFF = `-abpsuwzRW -#CMU -GS= --patch --no-patch --raw --stat --numstat --shortstat --dirstat --summary --compact-summary
  --name-only --name-status --color --no-color --color-words --color-moved --word-diff --unified --diff-filter= --check
  --find-renames --find-copies --no-renames --ignore-all-space --ignore-space-change --ignore-space-at-eol --ignore-blank-lines
  --ignore-cr-at-eol --ignore-submodules --submodule --function-context --minimal --patience --histogram --relative --binary
  --full-index --abbrev --no-prefix --no-ext-diff --no-textconv --text --exit-code --quiet`
const HISTORY = `-#giEFP -n= --max-count= --skip= --since= --after= --until= --before= --author= --committer= --grep= --all-match
  --invert-grep --regexp-ignore-case --all --branches --tags --remotes --not --merges --no-merges --first-parent --reverse
  --topo-order --date-order --ancestry-path --full-history --simplify-by-decoration --left-right --cherry-pick --boundary
  --no-walk --parents --oneline --pretty --format --date= --relative-date --abbrev-commit --graph --decorate --no-decorate`
const LOG = `${DIFF} ${HISTORY} -cm -L= --cc --follow --source --no-notes`
const REFS = '--contains --no-contains --merged --no-merged --points-at= --sort= --format= --color --no-color'
const USUAL_REFS = ['main', 'master', 'develop', 'stash']

/** These hand their operands on to another subcommand, which would read options even after `--`. */
const optionLike: Objection = ({ operands }) => operands.find(mayBeOption)

/** A name makes a branch or a tag, unless the command is told to list. */
const unlessListing: Objection = (parsed) =>
  hasOption(parsed, '-l', '--list', '--contains', '--no-contains', '--merged', '--no-merged')
    ? undefined
    : parsed.operands[0]

/** One name is looked up. A second word would be its new value. */
const unlessLookingUp: Objection = (parsed) => {
  if (hasOption(parsed, '--get', '--get-all', '--get-regexp')) return parsed.operands.find(mayBeOption)
  return atMost(1)(parsed) ?? parsed.operands.find(({ start }) => !start.includes('.'))
}

/** Any other plain word could be a subcommand, such as `expire` or `drop`. */
const unlessRef: Objection = (parsed) =>
  optionLike(parsed) ??
  parsed.operands.find(({ known, start }) => !/[^a-z-]/.test(start) && !(known && USUAL_REFS.includes(start)))

/** A format or a sort key that asks about a signature starts gpg. */
function mayCheckSignature({ known, value }: Arg, before: Arg | undefined): boolean {
  const isFormat = /^--(?:format|pretty|sort)=/.test(value) || /^--(?:format|sort)$/.test(before?.value ?? '')
  return isFormat && (!known || /%[-+ ]?G|signature/.test(value))
}

const SUBCOMMANDS = new Map<string, Reader>(
  Object.entries({
    blame: readsWith('-#beflnpstwCM -L= --porcelain --line-porcelain --show-email --date= --since=', optionLike),
    branch: readsWith(`-alrv --all --list --remotes --verbose --show-current ${REFS}`, unlessListing),
    'cat-file': readsWith('-epst --batch --batch-check'),
    'check-ignore': readsWith('-nqv --verbose --no-index'),
    cherry: readsWith('-v'),
    config: readsByPosition(
      '-l --list --get --get-all --get-regexp --global --local --system --show-origin --show-scope --name-only',
      unlessLookingUp,
    ),
    'config get': readsWith('--all --global --local --show-origin'),
    'config list': readsWith('--global --local --show-origin'),
    'count-objects': readsWith('-vH'),
    describe: readsWith('--all --tags --always --long --dirty --abbrev --contains --exact-match --match='),
    diff: readsWith(`${DIFF} --cached --staged --merge-base --no-index`),
    'diff-tree': readsWith(`${DIFF} -r --no-commit-id --root`),
    'for-each-ref': readsWith(`${REFS} --count=`),
    grep: readsWith(
      `-#cEFhHiIlLnopPqvwW -ABCem= --cached --untracked --line-number --ignore-case --count --name-only --files-with-matches
      --word-regexp --fixed-strings --extended-regexp --and --or --not --heading --break --color --no-color`,
    ),
    log: readsWith(LOG),
    'ls-files': readsWith(
      '-cdimostuvz --cached --deleted --ignored --modified --others --stage --unmerged --exclude-standard --directory --full-name --error-unmatch --eol',
    ),
    'ls-tree': readsWith('-dlrtz --name-only --long --full-tree --full-name'),
    'merge-base': readsWith('-a --all --is-ancestor --fork-point'),
    'name-rev': readsWith('--name-only --tags'),
    reflog: readsWith(LOG, unlessRef),
    'reflog show': readsWith(LOG, optionLike),
    remote: readsWith('-v --verbose', atMost(0)),
    'remote get-url': readsWith('--all --push'),
    'rev-list': readsWith(`${HISTORY} --count --max-parents`),
    'rev-parse': readsWith(
      `-q --quiet --verify --short --abbrev-ref --symbolic-full-name --show-toplevel --show-prefix --show-cdup --git-dir
      --git-common-dir --is-inside-work-tree --is-bare-repository --is-shallow-repository`,
    ),
    shortlog: readsWith(`${HISTORY.replace('-n=', '')} -ens --email --numbered --summary`, optionLike),
    show: readsWith(LOG),
    'show-ref': readsWith('-dqs --head --heads --tags --verify --hash --quiet'),
    'stash list': readsWith(LOG, optionLike),
    'stash show': readsWith(DIFF, optionLike),
    status: readsWith(
      '-bsvz -u= --short --branch --long --porcelain --untracked-files --ignored --show-stash --verbose',
    ),
    'submodule status': readsWith('--cached --recursive', optionLike),
    // A second operand would be its new target.
    'symbolic-ref': readsWith('-q --quiet --short', atMost(1)),
    tag: readsWith(`-#ln --list ${REFS}`, unlessListing),
    version: readsWith(''),
    'worktree list': readsWith('-v --porcelain'),
  }),
)

export const git: Reader = (args) => {
  const words = afterGitOptions(args)
  if (typeof words === 'string') return words
  if (words.length === 0) return undefined
  const format = words.find((word, i) => mayCheckSignature(word, words[i - 1]))
  if (format) return notListed(format)
  for (const count of [2, 1]) {
    const name = words.slice(0, count).map(({ known, value }) => (known && !value.includes(' ') ? value : '?'))
    const reader = SUBCOMMANDS.get(name.join(' '))
    if (reader) return reader(words.slice(count))
  }
  return `git ${quote(words[0]?.text ?? '')} is not known to only read`
}
