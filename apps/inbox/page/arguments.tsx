import { type ReactNode, useMemo, useState } from 'react'
import { LongText, Text } from './text.tsx'

interface Field {
  /** Odd keys are quoted, so that no key can pass for a path. */
  readonly label: string
  /** As the gate spells it in `changed`, then each of its parents. */
  readonly paths: readonly string[]
  readonly value: unknown
}

function* fieldsOf(value: unknown, label = '', paths: readonly string[] = []): Generator<Field> {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : []
  if (entries.length === 0 && label) yield { label, paths, value }
  for (const [key, inner] of entries) {
    const step = Array.isArray(value) ? `[${key}]` : label ? `.${key}` : key
    const plain = Array.isArray(value) || /^[\p{L}\p{N}_$-]+$/u.test(key)
    yield* fieldsOf(inner, label + (plain ? step : `[${JSON.stringify(key)}]`), [(paths[0] ?? '') + step, ...paths])
  }
}

/** Two keys can look the same, as a Latin and a Cyrillic "a" do, so one that is not ASCII is also spelled out. */
const spelled = (label: string): string =>
  label.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** One long value can push the fields after it out of sight, so their number is given above them. */
export function FieldCount({ input }: { input: object }): ReactNode {
  const count = useMemo(() => [...fieldsOf(input)].length, [input])
  return count > 1 && ` · ${count.toLocaleString()} fields`
}

export function Value({ value }: { value: unknown }): ReactNode {
  return (
    <span className={typeof value === 'string' ? 'string' : 'literal'}>
      <LongText>{typeof value === 'string' ? value : JSON.stringify(value)}</LongText>
    </span>
  )
}

const UNCHANGED: readonly string[] = []

export function Arguments({ input, changed = UNCHANGED }: { input: object; changed?: readonly string[] }): ReactNode {
  const [limit, setLimit] = useState(200)
  const { fields, marked, removed } = useMemo(() => {
    const fields = [...fieldsOf(input)]
    const present = new Set(fields.flatMap(({ paths }) => paths))
    return { fields, marked: new Set(changed), removed: changed.filter((path) => !present.has(path)) }
  }, [input, changed])
  return (
    <dl className="fields">
      {fields.slice(0, limit).map(({ label, paths, value }) => {
        const isChanged = paths.some((path) => marked.has(path))
        return (
          <div key={label} className={isChanged ? 'changed' : undefined}>
            <dt>
              <LongText>{label}</LongText>
              {spelled(label) !== label && (
                <small>
                  <LongText>{spelled(label)}</LongText>
                </small>
              )}
            </dt>
            <dd>
              <Value value={value} />
            </dd>
            {isChanged && <dd className="tag warn">changed</dd>}
          </div>
        )
      })}
      {removed.length > 0 && (
        <div className="changed">
          <dt>
            <Text>{removed.slice(0, limit).join(', ')}</Text>
          </dt>
          <dd />
          <dd className="tag warn">removed</dd>
        </div>
      )}
      {fields.length === 0 && <div className="faint">No arguments</div>}
      {fields.length > limit && (
        <div>
          <button type="button" className="more" onClick={() => setLimit(limit * 4)}>
            Show more ({(fields.length - limit).toLocaleString()} fields are not shown)
          </button>
        </div>
      )}
    </dl>
  )
}
