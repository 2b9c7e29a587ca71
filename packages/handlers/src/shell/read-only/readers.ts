// What `readOnly` passes. A program or an option that is not listed here is asked about.
import { flags, notListed, valuesOf } from '../flags.ts'
import { type Arg, literal, quote, systemName } from '../words.ts'
import { BUILTINS } from './builtins.ts'
import { readFind } from './find.ts'
import { git } from './git.ts'
import { alwaysReads, atMost, type Reader, readerOf, readsByPosition, readsWith } from './reader.ts'
import { awk, sed } from './sed-awk.ts'

const grep = alwaysReads(
  `-#abcEFGhHiIlLnoPqrRsvwxzZ -ABCefm= --after-context= --before-context= --context --regexp= --file= --max-count= --include=
  --exclude= --exclude-dir= --binary-files= --color --colour --count --extended-regexp --fixed-strings --perl-regexp
  --files-with-matches --files-without-match --ignore-case --invert-match --line-number --line-regexp --word-regexp
  --no-filename --with-filename --no-messages --only-matching --quiet --recursive --null --text --line-buffered`,
)
const checksum = alwaysReads('-bcqt -a= --check --tag --quiet --status')

const treeOptions = readsWith(
  '-aCdDfFhinprstJ -ILP= --dirsfirst --du --gitignore --noreport --prune --charset= --filelimit=',
)
/** tree never takes a value from the rest of a word: `-Po a b` is `-P a -o b`, which writes. */
const tree: Reader = (args) => {
  const joined = args.find(({ value }) => /^-\w*[ILP]\d*\D/.test(value))
  return joined ? notListed(joined) : treeOptions(args)
}

/** An operand that is no format sets the clock. On BSD, `-d` with a whole number sets daylight saving time. */
const dateOptions = readsWith(
  '-uR -dr= --date= --iso-8601 --rfc-3339= --utc',
  (parsed) =>
    parsed.operands.find(({ start }) => !start.startsWith('+')) ??
    valuesOf(parsed, '-d').find(({ start }) => /^\s*[-+]?\d*$/.test(start)),
)
/** `-Iseconds` never takes the next word, so it is read like `-u`. */
const date: Reader = (args) =>
  dateOptions(args.map((arg) => (/^-I[a-z]*$/.test(arg.value) ? literal('-u', arg.text) : arg)))

/** A second operand is a file to write. */
const xxdOptions = readsByPosition('-abeipru -cgls=', atMost(1))
/** xxd reads one option from each word: `-pl 8 a` is `-p 8 a`, which writes. */
const xxd: Reader = (args) => {
  const joined = args.find(({ value }) => /^-./s.test(value) && !/^-(?:[a-z]|[cgls]?\d+)$/.test(value))
  return joined ? notListed(joined) : xxdOptions(args)
}

/** For a program that runs code with any other argument. */
const versionOnly =
  (...forms: string[]): Reader =>
  ([first, ...rest]) =>
    first?.known && rest.length === 0 && forms.includes(first.value)
      ? undefined
      : 'only its --version is known to be harmless'

const READERS = new Map<string, Reader>(
  Object.entries({
    ...BUILTINS,

    // Files and folders
    basename: alwaysReads('-a -s='),
    df: alwaysReads('-ahHiklmPT --human-readable --total'),
    dirname: alwaysReads(),
    du: alwaysReads(
      '-abchkLmsx -d= --all --apparent-size --exclude= --human-readable --max-depth= --summarize --total',
    ),
    fd: readsWith(
      `-0aFgHiILpsu -deEt= --absolute-path --exclude= --extension= --fixed-strings --full-path --glob --hidden --ignore-case
      --max-depth= --max-results= --no-ignore --type= --color=`,
    ),
    file: readsWith('-bhiL --brief --mime --mime-type --mime-encoding'),
    find: (args) => readFind(args).doubt,
    ls: alwaysReads(
      `-1aAbBcCdfFgGhHiklLmnopqQrRsStuUvxX -I= --all --almost-all --classify --color --directory --full-time --ignore=
      --group-directories-first --human-readable --recursive --reverse --sort= --time= --time-style=`,
    ),
    readlink: alwaysReads('-efmn'),
    realpath: alwaysReads('-emqs --relative-to='),
    stat: alwaysReads('-fLtx -c= --format= --printf='),
    tree,

    // Their contents
    cat: alwaysReads('-AbeEnstTv --number --number-nonblank --show-all --squeeze-blank'),
    cmp: alwaysReads('-bls -n= --silent'),
    diff: alwaysReads(
      `-#abBciNpqrsuwy -CIUWx= --brief --color --exclude= --ignore-all-space --ignore-blank-lines --ignore-case --new-file
      --recursive --side-by-side --strip-trailing-cr --suppress-common-lines --unified`,
    ),
    egrep: grep,
    fgrep: grep,
    grep,
    head: alwaysReads('-#qv -cn= --bytes= --lines= --quiet'),
    hexdump: alwaysReads('-bcCdvx -ns='),
    md5sum: checksum,
    od: alwaysReads('-abcdvx -AjNt='),
    rg: readerOf({
      anyValue: ['-e', '--regexp'],
      flags: flags(
        `-0abcFHiIlLnNopPqsSuUvwx -ABCdefgmMrtT= --after-context= --before-context= --context= --regexp= --glob= --iglob= --type=
      --type-not= --type-list --max-count= --max-depth= --max-columns= --max-filesize= --replace= --sort= --sortr= --color=
      --case-sensitive --ignore-case --smart-case --column --count --count-matches --files --files-with-matches
      --files-without-match --fixed-strings --follow --heading --no-heading --hidden --invert-match --json --line-number
      --no-line-number --multiline --multiline-dotall --no-filename --with-filename --no-ignore --no-ignore-vcs --no-messages
      --null --only-matching --pcre2 --quiet --stats --text --trim --help --version --vimgrep --word-regexp`,
      ),
    }),
    sha1sum: checksum,
    sha256sum: checksum,
    shasum: checksum,
    strings: alwaysReads('-a -nt='),
    tail: alwaysReads('-#fFqrv -cn= --bytes= --follow --lines= --quiet'),
    wc: alwaysReads('-clLmw --bytes --chars --lines --words'),
    xxd,
    zcat: readsWith('-f'),

    // Filters
    awk,
    // Some versions write to a second operand.
    base64: readsByPosition('-dD --decode', atMost(1)),
    column: alwaysReads('-tx -cs='),
    comm: alwaysReads('-123'),
    cut: alwaysReads('-s -bcdf= --characters= --complement --delimiter= --fields='),
    fold: alwaysReads('-s -w='),
    jq: alwaysReads(
      '-acCejMnrRsS --arg --argjson --compact-output --exit-status --indent= --null-input --raw-input --raw-output --slurp --sort-keys --tab',
    ),
    nl: alwaysReads('-bnsvw='),
    paste: alwaysReads('-s -d='),
    rev: alwaysReads(),
    sed,
    seq: alwaysReads('-#w -fs='),
    sort: readsWith(
      '-bcdfghMnrRsuVz -kt= --field-separator= --human-numeric-sort --ignore-case --key= --numeric-sort --reverse --stable --unique --version-sort',
    ),
    tac: alwaysReads(),
    tr: alwaysReads('-cCds --delete --squeeze-repeats'),
    // A second operand is a file to write.
    uniq: readsByPosition('-cdDiu -fsw= --count --ignore-case --repeated --unique', atMost(1)),

    // The machine
    date,
    env: readsWith('-0', atMost(0)),
    free: alwaysReads('-bghkm'),
    // An operand would set the name.
    hostname: readsWith('-fiIs', atMost(0)),
    id: alwaysReads('-gGnu'),
    nproc: alwaysReads('--all'),
    pgrep: readsWith('-acfilnovx -dgGPtuU= --count --exact --full --list-full --list-name'),
    printenv: alwaysReads(),
    ps: alwaysReads('-aAefFHlwx -CopuU= --forest --sort='),
    sleep: alwaysReads(),
    uname: alwaysReads('-amnoprsv'),
    uptime: alwaysReads('-p'),
    which: alwaysReads('-a'),
    whoami: alwaysReads(),

    // Tools of the trade
    git,
    node: versionOnly('--version', '-v'),
    npm: versionOnly('--version', '-v'),
    python: versionOnly('--version', '-V'),
    python3: versionOnly('--version', '-V'),
  }),
)

/** Why the command may do more than read, or `undefined`. */
export function readerDoubt(name: Arg, args: readonly Arg[]): string | undefined {
  const reader = READERS.get(systemName(name) ?? '')
  return reader ? reader(args) : `${quote(name.value)} is not known to only read`
}
