// Secrets that only their place in a command or a statement gives away, such as the word after `sshpass -p`.
import type { Span } from './finder.ts'
import { isSecret } from './secret-names.ts'

/** Other arguments of the same command. */
const OTHERS = String.raw`(?: [^\n|;&]{0,200}?)?`
/** Its group is the value without its quotes. */
const WORD = String.raw`["']?((?<=")[^"\n]{1,256}(?=")|(?<=')[^'\n]{1,256}(?=')|(?<!["'])[^\s"'\x60-][^\s"'\x60]*)`
const STRING = String.raw`'([^'\n]{1,256})'`

const PATTERNS = [
  String.raw`\b(?:mysql|mariadb)[\w-]{0,8}${OTHERS} -p${WORD}`,
  String.raw`\b(?:(?:docker|podman|registry|az|oc) login|mongo(?:sh|dump|restore))${OTHERS} -p ${WORD}`,
  String.raw`\bsshpass -p ?${WORD}`,
  String.raw`\bredis-cli${OTHERS} -a ${WORD}`,
  String.raw`\bgh secret set${OTHERS} (?:-b|--body) ${WORD}`,
  String.raw`\bcurl${OTHERS} (?:-u ?|--user )["']?[^\s:"']{0,128}:([^\s"'\x60]+)`,
  String.raw`\bcurl${OTHERS} (?:-b|--cookie) (?=["']?[\w.-]{1,64}=)${WORD}`,
  String.raw`\becho (?:-n )?${WORD}["']? \|${OTHERS} --password-stdin`,
  // A .netrc file, the settings of Redis, SQL, and a constant in PHP.
  String.raw`\bmachine \S{1,256}\s{1,16}login \S{1,256}\s{1,16}password ${WORD}`,
  `^(?:requirepass|masterauth) ${WORD}`,
  String.raw`\b(?:IDENTIFIED(?: WITH \w{1,32})? BY|(?:CREATE|ALTER) (?:USER|ROLE)${OTHERS} PASSWORD) ${STRING}`,
  String.raw`\bdefine\( ?'\w{0,64}(?:PASSWORD|SECRET|API_KEY|AUTH_KEY|SALT)', ?${STRING}`,
].map((source) => new RegExp(source, 'dgm'))

export function* findSecretsInCommands(text: string): Iterable<Span> {
  for (const pattern of PATTERNS) {
    for (const { 1: value = '', indices } of text.matchAll(pattern)) {
      if (indices?.[1] && isSecret('certain', value)) yield indices[1]
    }
  }
}
