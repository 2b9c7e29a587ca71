/** Name, a property's schema, a value that fits it, and one that does not. */
export const ORDINARY_SCHEMAS = [
  ['a time with no zone', { type: 'string', format: 'date-time' }, '2027-01-05T10:00:00', 5],
  ['a URI with an umlaut', { type: 'string', format: 'uri' }, 'https://de.example/München', 5],
  ['formats in a oneOf', { type: 'string', oneOf: [{ format: 'date' }, { format: 'email' }] }, '2027-01-05', 5],
  ['a property named format', { properties: { format: { enum: ['csv'] } } }, { format: 'csv' }, { format: 'x' }],
  ['cents', { type: 'number', multipleOf: 0.01 }, 19.99, 19.995],
  ['idle escapes', { type: 'string', pattern: '^[a-z\\_]+\\-\\@$' }, 'a_b-@', 'a b-@'],
  ['a hyphen beside a set', { type: 'string', pattern: '^[\\w-.]+{x}$' }, 'a-b.c{x}', 'a/b{x}'],
  ['a Unicode property', { type: 'string', pattern: '^\\p{L}+$' }, 'é', '1'],
  ['an escape in a key pattern', { patternProperties: { '^x\\-': { type: 'number' } } }, { 'x-a': 1 }, { 'x-a': '' }],
  ['a draft-07 tuple', { items: [{ type: 'string' }, { type: 'number' }], additionalItems: false }, ['a', 1], [1, 'a']],
  ['a 2020-12 tuple', { prefixItems: [{ type: 'string' }], items: false }, ['a'], [1]],
  ['definitions', { $ref: '#/properties/v/definitions/n', definitions: { n: { type: 'number' } } }, 1, 'a'],
  ['an exclusive draft-04 bound', { type: 'number', minimum: 0, exclusiveMinimum: true }, 0.5, 0],
  ['an inclusive draft-04 bound', { type: 'number', maximum: 5, exclusiveMaximum: false }, 5, 6],
  ['nullable', { type: 'string', nullable: true }, null, 5],
]
