// The application's own data, as lists that only grow: one for each chat, and one of payments.
import { DatabaseSync } from 'node:sqlite'

const db = new DatabaseSync('desk.db', { timeout: 5000 })
db.exec('CREATE TABLE IF NOT EXISTS entries (list TEXT NOT NULL, json TEXT NOT NULL)')
const insert = db.prepare('INSERT INTO entries VALUES (?, ?)')
const select = db.prepare('SELECT json FROM entries WHERE list = ? ORDER BY rowid')

export const append = (list: string, entry: object) => void insert.run(list, JSON.stringify(entry))
export const read = (list: string) => select.all(list).map(({ json }) => JSON.parse(String(json)))
