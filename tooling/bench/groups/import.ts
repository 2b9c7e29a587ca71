import { beside, faster, inProcess } from '../measure.ts'

const importing = (name: string) => () =>
  inProcess<number>(
    '--input-type=module',
    '--eval',
    `const start = performance.now(); await import('${name}'); console.log(performance.now() - start)`,
  )

faster(
  'Importing core, beside importing Strands',
  await beside(importing('@reins/core'), importing('@strands-agents/sdk'), 15),
  20,
)
