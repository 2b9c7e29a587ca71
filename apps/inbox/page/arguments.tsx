import { type ReactNode, useMemo, useState } from 'react'
import { fieldsOf } from '../src/shared/fields.ts'
import { LongText, Text, Value } from './text.tsx'

/** Two keys can look the same, as a Latin and a Cyrillic "a" do, so one that is not ASCII is also spelled out. */
const spelled = (label: string): string =>
  label.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** One long value can push the fields after it out of sight, so their number is given above them. */
export function FieldCount({ input }: { input: object }): ReactNode {
  const count = useMemo(() => [...fieldsOf(input)].length, [input])
  return count > 1 && ` · ${count.toLocaleString()} fields`
}

/** Any JSON: fields if it has some, or else the one value. */
export function Data({ value }: { value: unknown }): ReactNode {
  const hasFields = typeof value === 'object' && value !== null && Object.keys(value).length > 0
  return hasFields ? <Arguments input={value} /> : <Value value={value} />
}

/** The style sheet hides it unless some of the arguments are behind that button. */
export function PartlyShown(): ReactNode {
  return (
    <p className="notice warn partial">Part of the arguments is behind “Show more”. An approval covers that too.</p>
  )
}

const UNCHANGED: readonly string[] = []

export function Arguments({ input, changed = UNCHANGED }: { input: object; changed?: readonly string[] }): ReactNode {
  const [limit, setLimit] = useState(200)
  const { fields, marked, removed } = useMemo(() => {
    const fields = [...fieldsOf(input)]
    const present = new Set(changed.length > 0 ? fields.flatMap(({ paths }) => paths) : [])
    return { fields, marked: new Set(changed), removed: changed.filter((path) => !present.has(path)) }
  }, [input, changed])
  const list = (
    <dl>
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
    </dl>
  )
  return (
    <div className="fields">
      {list}
      {fields.length === 0 && <p className="faint">No arguments</p>}
      {fields.length > limit && (
        <p>
          <button type="button" className="more" onClick={() => setLimit(limit * 4)}>
            Show more ({(fields.length - limit).toLocaleString()} fields are not shown)
          </button>
        </p>
      )}
    </div>
  )
}
