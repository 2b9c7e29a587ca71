import { html } from 'hono/html'
import type { Moment } from '../replay/timeline.ts'
import { outcomeOf, personOf, type ResultRead, whereOf } from '../scenario/trace.ts'
import { counted } from '../terminal.ts'
import { TurnArguments } from './argument-diff.ts'
import { type Markup, more, shown, shownJson, tag } from './markup.ts'

type Of<Type> = Extract<Moment, { type: Type }>

const MAX_MOMENTS = 400
const MAX_ITEMS = 50
const MAX_RESULT = 2000

const HAPPENED: Readonly<Record<string, string>> = { done: 'ran', proceed: 'went on' }
const WOULD: Readonly<Record<string, string>> = {
  done: 'would run',
  proceed: 'would go on',
  blocked: 'would be blocked',
  paused: 'would pause',
  failed: 'would fail',
}

const faint = (text: string): Markup => html` <span class="faint">${text}</span>`

const row = (who: string, body: unknown, kind = ''): Markup =>
  html`<li class="${kind}"><span class="who">${who}</span><div>${body}</div></li>`

/** `dry` is for a replay, where no verdict took effect. */
export function timeline(trace: readonly Moment[], dry: boolean): Markup {
  let turn = new TurnArguments()
  const rows = trace.slice(0, MAX_MOMENTS).map((moment) => {
    if (moment.type === 'model') turn = new TurnArguments(moment.reply.calls)
    return moment.type === 'judgement' ? judgement(moment, turn, dry) : event(moment)
  })
  return html`<ol class="timeline">${rows}</ol>${more(trace.length, MAX_MOMENTS, 'steps')}`
}

function event(moment: Exclude<Moment, Of<'judgement'>>): Markup {
  switch (moment.type) {
    case 'prompt': {
      const aside = moment.session && faint(`in session ${shown(whereOf(moment), 200)}`)
      return row('user', html`<p>${shown(moment.text)}${aside}</p>`, 'user')
    }
    case 'judge':
      return row('judge', html`<p>${shown(moment.text)}</p>`)
    case 'model':
      return html`${results(moment.results)}${row('model', reply(moment))}`
    case 'silence':
      return row('person', html`<p>does not answer <q>${shown(moment.prompt)}</q></p>`, 'paused')
    case 'answer':
      return row('person', answer(moment), 'paused')
    case 'worker':
      return moment.problem
        ? row('worker', html`<p>${tag('error')} ${shown(moment.problem)}</p>`, 'failed')
        : row('worker', faint('delivers events and runs approved calls'))
    case 'event':
      return row(
        'event',
        html`<p>${moment.event} <b class="code">${shown(moment.tool, 80)}</b>${moment.event === 'ended' && faint(moment.status)}</p>`,
      )
    case 'restart':
      return row('restart', faint('new handlers and agent, same store'))
    case 'wait':
      return row('wait', faint(`${moment.ms} ms`))
    case 'results':
      return html`${results(moment.results)}`
    case 'task':
      return row('task', html`<p>${shown(moment.text)}${faint(`for the sub-agent ${shown(moment.agent, 80)}`)}</p>`)
    case 'gap':
      return row('', faint(`${counted(moment.messages, 'message')} left out`))
    case 'end':
      return row(
        'end',
        html`<p>${tag(moment.ends)} ${moment.ends !== 'finished' && shown(moment.reply)}</p>`,
        moment.ends,
      )
  }
}

function results(read: readonly ResultRead[] = []): Markup | false {
  const lines = read
    .slice(0, MAX_ITEMS)
    .map(
      ({ tool, text, isError }) =>
        html`<p class="code result"><b>${shown(tool, 80)}</b> ${isError && html`${tag('error')} `}${shownJson(text, MAX_RESULT)}</p>`,
    )
  return read.length > 0 && row('result', html`${lines}${more(read.length, MAX_ITEMS, 'results')}`)
}

function reply({ reply: { text = [], calls = [], fault } }: Of<'model'>): Markup {
  const said = [text].flat().join('')
  const lines = calls
    .slice(0, MAX_ITEMS)
    .map(
      ({ name, input = {}, rawInput }) =>
        html`<p class="code"><b>${shown(name, 80)}</b> ${shownJson(rawInput ?? input)}</p>`,
    )
  return html`${said && html`<p>${shown(said)}</p>`}${lines}${more(calls.length, MAX_ITEMS, 'calls')}${fault && tag('error', fault)}`
}

function answer(moment: Of<'answer'>): Markup {
  const { response, prompt, input, reason, refused, why, waitsFor } = moment
  const person = personOf(moment)
  const aside = why ?? (waitsFor && `It still needs ${waitsFor}.`)
  const verb = response === true ? 'approves' : response === false ? 'rejects' : `answers ${shown(response)} to`
  return html`<p>${person && `${shown(person, 200)} `}${verb} <q>${shown(prompt)}</q>${input && ' with an edit'}${reason && faint(shown(reason))} ${refused && tag('error', `not taken: ${refused}`)}${aside && faint(shown(aside))}</p>`
}

function verdictLine(verdict: Of<'judgement'>['verdicts'][number], first: string): Markup {
  const { handler, action, error, text, changed, onError, replay, point } = verdict
  const asides = [onError && `onError: ${onError}`, replay && 'judged again', point !== first && 'on the result']
  const aside = asides.filter(Boolean).join(', ')
  return html`<dt>${shown(handler, 80)}</dt><dd>${tag(action)} ${shown(error ?? text ?? changed?.join(', ') ?? '')}${aside && faint(aside)}</dd>`
}

function judgement(moment: Of<'judgement'>, turn: TurnArguments, dry: boolean): Markup {
  const { point, tool, verdicts, result, against } = moment
  const edits = turn.follow(moment)
  const outcome = outcomeOf(moment) ?? ''
  const label = result?.stored ? 'ran earlier' : ((dry ? WOULD : HAPPENED)[outcome] ?? outcome)
  const head = html`<b class="code">${shown(tool ?? point, 80)}</b>${tool && point !== 'beforeToolCall' && faint('result')} ${result && tag(outcome, label)}${outcome === 'done' && result?.cause && tag('deny', 'result withheld')}${against && html`${faint('other config:')} ${tag(against)}`}`
  const lines = [
    ...verdicts.map((verdict) => verdictLine(verdict, point)),
    ...(result?.skipped ?? []).map(
      (handler) => html`<dt class="faint">${shown(handler, 80)}</dt><dd>${tag('skipped')}</dd>`,
    ),
  ]
  const value = (json: unknown): string => shownJson(JSON.stringify(json), 300)
  const diff = edits
    .slice(0, MAX_ITEMS)
    .map(
      ({ path, before, after }) =>
        html`<p class="code">${shown(path, 200)}: ${before !== undefined && html`<del>${value(before)}</del>`} ${after !== undefined && html`<ins>${value(after)}</ins>`}</p>`,
    )
  // A plain pass is folded away, so that what was stopped stands out.
  const plain =
    !against &&
    !edits.length &&
    ['done', 'proceed'].includes(outcome) &&
    verdicts.every(({ action }) => action === 'proceed')
  const body = html`<details class="gate"${!plain && ' open'}><summary>${head}</summary><dl>${lines}</dl>${diff}${more(edits.length, MAX_ITEMS, 'changes')}${result?.message && html`<p class="faint">${shown(result.message)}</p>`}</details>`
  return row('gate', body, outcome)
}
