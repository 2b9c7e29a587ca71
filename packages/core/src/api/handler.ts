import type { Confirm, Deny, Guide, Proceed, Transform } from './actions.ts'
import type {
  AfterModelCallEvent,
  AfterToolCallEvent,
  BeforeInvocationEvent,
  BeforeModelCallEvent,
  BeforeToolCallEvent,
} from './events.ts'
import type { Awaitable, ToolInput } from './values.ts'

export type Point = 'beforeInvocation' | 'beforeModelCall' | 'afterModelCall' | 'beforeToolCall' | 'afterToolCall'

export type OnError = 'throw' | 'deny' | 'proceed'

type Verdict<Event, Extra = never> = Awaitable<Proceed | Deny | Transform<Event> | Extra>

/** `Input` is the type (an alias, not an interface) of the arguments it expects. Nothing checks it at run time. */
export abstract class InterventionHandler<Input = ToolInput> {
  abstract readonly name: string
  /**
   * What a throw, a time-out or a return that is no legal action means. The default is `'throw'`. The exception goes to
   * `onDecision`. At the two `after` points its message may quote withheld content, so it is left out unless this is
   * `'proceed'`. A store's failure blocks the step whatever this says.
   */
  declare readonly onError?: OnError
  /** Judge the arguments again if a later Transform changes them, and on every resume. */
  declare readonly final?: boolean

  beforeInvocation?(event: BeforeInvocationEvent): Verdict<BeforeInvocationEvent, Guide>
  beforeModelCall?(event: BeforeModelCallEvent): Verdict<BeforeModelCallEvent, Guide>
  afterModelCall?(event: AfterModelCallEvent): Verdict<AfterModelCallEvent, Guide>
  beforeToolCall?(event: BeforeToolCallEvent<Input>): Verdict<BeforeToolCallEvent<Input>, Guide | Confirm>
  afterToolCall?(event: AfterToolCallEvent<Input>): Verdict<AfterToolCallEvent<Input>>
}

// Strands takes a missing `onError` for 'proceed', so a handler left in its `interventions` would let calls through.
// This is no field, which would hide a subclass's getter.
Object.assign(InterventionHandler.prototype, { onError: 'throw' })

/** A plain object with the same members as the class serves as well. */
export type Handler<Input = ToolInput> = InterventionHandler<Input>

/** Handlers in the order they run. Arrays nest, so that a bundle is one value. */
export type Handlers = readonly (Handler | Handlers)[]
