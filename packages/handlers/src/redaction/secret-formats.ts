// Secrets that their own form gives away, wherever they stand.
import { matchAt, type Span } from './finder.ts'

/** V8 takes stack for each character that `[a-z]{20,}` matches, and none for `[a-z]{20}[a-z]*`, which means the same. */
const forAnyLength = ({ source, flags }: RegExp): RegExp =>
  new RegExp(source.replace(/(\[[^[\]]+\])\{(\d+),\}/g, '$1{$2}$1*'), flags)

const ISSUED = {
  'Anthropic, OpenAI and others': String.raw`sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|[A-Za-z\d]{32,})`,
  AWS: String.raw`(?:AKIA|ASIA)[A-Z\d]{16}\b|ABSK[A-Za-z\d+/]{40,}=*`,
  Databricks: String.raw`dapi[a-f\d]{32}`,
  DigitalOcean: String.raw`do[por]_v1_[a-f\d]{64}`,
  Docker: String.raw`dckr_[po]at_[\w-]{20,}`,
  GitHub: String.raw`gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,}`,
  GitLab: String.raw`gl(?:pat|dt|rt|ptt)-[\w-]{20,}(?:\.\w+){0,2}`,
  Google: String.raw`AIza[\w-]{35,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{20,}`,
  Grafana: String.raw`gl(?:sa|c)_[\w+/]{32,}=*`,
  Groq: String.raw`gsk_[A-Za-z\d]{40,}`,
  'Hugging Face': String.raw`hf_[A-Za-z\d]{30,}`,
  'JSON Web Token': String.raw`eyJ[\w-]+(?:\.[\w-]+){2,4}`,
  Linear: String.raw`lin_api_[A-Za-z\d]{32,}`,
  Notion: String.raw`ntn_[A-Za-z\d]{40,}`,
  npm: String.raw`npm_[A-Za-z\d]{36,}`,
  '1Password': String.raw`ops_eyJ[\w+/-]{40,}=*`,
  PyPI: String.raw`pypi-AgE[\w-]{40,}`,
  SendGrid: String.raw`SG\.[\w-]{16,32}\.[\w-]{32,}`,
  Shopify: String.raw`shp(?:at|ca|pa|ss)_[A-Za-z\d]{32,}`,
  Slack: String.raw`(?:xox[abeoprs]|xapp)-\d[\w-]{10,}`,
  Stripe: String.raw`[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/]{24,}=*`,
  Vault: String.raw`hv[sbr]\.[\w-]{24,}`,
  xAI: String.raw`xai-[A-Za-z\d]{40,}`,
}

const NO_STAND_IN = String.raw`(?!\$[A-Z_{(]|[<{[]|\*+@|%s@)`

/** The group of each is the secret. Each starts at the edge of a word, so no long word is scanned twice. */
const PATTERNS = [
  new RegExp(String.raw`(?:(?<![\w-])|(?<=\\[nrt]|%3D|%20))(${Object.values(ISSUED).join('|')})`, 'dg'),
  // The password in a URL, unless a variable or a placeholder stands for it.
  new RegExp(String.raw`://[^\s:/"']{0,128}:${NO_STAND_IN}([^\s/"']{1,256})@`, 'dg'),
  // Only in the URL of a database may it hold a slash. Elsewhere that starts the path.
  new RegExp(
    String.raw`\b(?:postgres|mysql|mongodb|redis|amqp)[\w+]{0,16}://[\w.-]{0,128}:${NO_STAND_IN}(?!\d+/)([^\s@"']{1,256})@`,
    'dg',
  ),
  // A token in place of the user, and the forms of Go's MySQL driver and of Oracle.
  /\bhttps?:\/\/(?=[A-Za-z]{0,64}\d)([A-Za-z\d]{20,256})@/dg,
  new RegExp(String.raw`\w:${NO_STAND_IN}([^\s:"']{1,128})@tcp\(`, 'dg'),
  new RegExp(String.raw`\bjdbc:oracle:\w{1,8}:\w{1,128}/${NO_STAND_IN}([^\s@"']{1,256})@`, 'dg'),
  /\bBearer (?=[\w.~+/-]{0,64}\d)([\w.~+/-]{16,}=*)/dgi,
  /\bAuthorization\\?["']?[:=] ?\\?["']?(?:Basic|Bearer|Token|Bot|(?:Api-?)?Key|Negotiate|NTLM|SSWS) ([\w.~+/-]{8,}=*)/dgi,
  /\bCookie: ([\w.-]{1,64}=[^\r\n"'\\]+)/dgi,
  /\b(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,})/dg,
  /[?&]key=([A-Za-z\d]{32,})(?![\w./%-])/dg,
  /(?:[?&](?:sig|X-Amz-Signature|X-Goog-Signature)|, ?Signature)=([\w%+/-]{32,}=*)/dg,
].map(forAnyLength)

const KEY_EDGE = /-----(BEGIN|END) [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g
/** Between two lines of a key: a break, also written out, and perhaps quotes, a line number or the sign of a diff. */
const BREAK = String.raw`(?:\\[nr]|[^A-Za-z\\]){0,24}?`
const HEADER = String.raw`(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,80}`
const NEXT_LINE = forAnyLength(new RegExp(String.raw`${BREAK}(?:${HEADER}|[A-Za-z\d+/]{16,}=*)`, 'y'))
const FULL_LINE = forAnyLength(/[A-Za-z\d+/]{60,}/g)
const CUT_LINE = /(?:\\[nr]|\s){1,4}[A-Za-z\d+/]{1,15}={0,2}(?=\.\.\.|["']|$)/y
const MAX_KEY_LENGTH = 16_384

/** Where the lines of a key that start at `from` end. */
function endOfLines(text: string, from: number): number {
  let end = from
  for (let line = matchAt(NEXT_LINE, text, end); line; line = matchAt(NEXT_LINE, text, end)) end += line.length
  return end
}

/** Where the lines of a key that end at `to` start. They are not looked for before `limit`. */
function startOfLines(text: string, limit: number, to: number): number {
  let start = to
  const runs = [...text.slice(limit, to).matchAll(FULL_LINE)]
  for (const { 0: run, index } of runs.reverse()) {
    // The gap may hold the key's last, shorter line.
    if (start - (limit + index + run.length) > (start === to ? 100 : 24)) break
    start = limit + index
  }
  return start
}

/** Keys in PEM form, also when the start or the end is cut off. A marker with no key beside it is only a mention. */
function* findPrivateKeys(text: string): Iterable<Span> {
  const edges = [...text.matchAll(KEY_EDGE)]
  let done = 0
  for (const [i, { 0: marker, 1: side, index }] of edges.entries()) {
    if (index < done) continue
    const after = index + marker.length
    if (side === 'END') {
      const start = startOfLines(text, done, index)
      if (start < index) yield [start, after]
      done = after
      continue
    }
    const next = edges[i + 1]
    const body = next?.[1] === 'END' && next.index - after < MAX_KEY_LENGTH ? text.slice(after, next.index) : ''
    const lines = endOfLines(text, after)
    if (next && /[A-Za-z\d+/]{40}/.test(body)) done = next.index + next[0].length
    else if (lines > after) done = lines + (matchAt(CUT_LINE, text, lines)?.length ?? 0)
    else continue
    yield [index, done]
  }
}

export function* findSecretFormats(text: string): Iterable<Span> {
  for (const pattern of PATTERNS) {
    for (const { indices } of text.matchAll(pattern)) if (indices?.[1]) yield indices[1]
  }
  yield* findPrivateKeys(text)
}
