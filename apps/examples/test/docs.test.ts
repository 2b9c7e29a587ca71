import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import GithubSlugger from 'github-slugger'
import { expect, test } from 'vitest'

const root = join(import.meta.dirname, '../../..')
const read = (path) => readFileSync(join(root, path), 'utf8')
const unindented = (code) => code.replace(/^ +/gm, '').trim()
const pages = globSync(['README.md', 'docs/**/*.md', '{packages,apps,examples}/*/README.md'], { cwd: root })

const withoutBlocks = (page) => read(page).replace(/```.*?```/gs, '')

function anchorsOf(page) {
  const slugger = new GithubSlugger()
  return [...withoutBlocks(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) => slugger.slug(heading.trim()))
}

function resolves(page, link) {
  const [path, anchor] = link.split('#')
  const target = path ? join(dirname(page), path) : page
  return existsSync(join(root, target)) && (anchor === undefined || anchorsOf(target).includes(anchor))
}

test.each(pages)('%s quotes only code that is type-checked', (page) => {
  for (const [, source, code] of read(page).matchAll(
    /(?:<!-- example: (\S+) -->\n+)?```(?:ts|tsx|js|typescript)\n(.*?)```/gs,
  )) {
    expect(source, `name the source of:\n${code}`).toMatch(/^(apps\/examples\/src|examples)\//)
    expect(unindented(read(source))).toContain(unindented(code))
  }
})

test.each(pages)('%s shows its programs whole', (page) => {
  const programs = /<!-- example: (\S+\/(?:manual|chat-approval)\/\S+) -->\n```\w+\n(.*?)```/gs
  for (const [, source, code] of read(page).matchAll(programs)) expect(code).toBe(read(source))
})

test.each(pages)('%s links only to files and headings that exist', (page) => {
  const prose = withoutBlocks(page).replace(/`[^`\n]*`/g, '')
  const links = [...prose.matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link)
  expect(links.filter((link) => !resolves(page, link))).toEqual([])
})
