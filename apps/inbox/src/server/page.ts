import type { Hono } from 'hono'
import files from '#page'
import type { Env } from './guards.ts'

const TYPES = {
  'inbox.js': 'text/javascript; charset=utf-8',
  'inbox.css': 'text/css; charset=utf-8',
  'icon.svg': 'image/svg+xml',
}

/** The page holds no data, so it needs no token. */
export function servePage(app: Hono<Env>, base: string): void {
  const html = files['index.html']
  app.get(`${base}/`, (c) => c.html(html))
  // Next.js redirects to the address without the closing slash, so a redirect the other way would never end.
  // The links stay relative, for a proxy that adds a prefix of its own.
  const folder = base.split('/').at(-1)
  if (folder) app.get(base, (c) => c.html(html.replaceAll('="./', `="./${folder}/`)))
  for (const name of Object.keys(TYPES) as (keyof typeof TYPES)[]) {
    app.get(`${base}/${name}`, (c) => c.body(files[name], 200, { 'content-type': TYPES[name] }))
  }
}
