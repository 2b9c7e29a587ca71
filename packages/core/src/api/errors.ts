export type ErrorCode =
  | 'invalid_config'
  | 'invalid_input'
  | 'unsupported'
  | 'handler_failed'
  | 'invalid_action'
  | 'timeout'
  | 'not_json'
  | 'limit_exceeded'
  | 'store_failed'
  | 'newer_format'
  | 'conflict'
  | 'not_found'
  | 'not_allowed'
  | 'already_decided'
  | 'digest_mismatch'
  | 'expired'
  | 'cancelled'
  | 'wrong_status'

const BRAND = Symbol.for('reins.error')

export class ReinsError extends Error {
  override readonly name = 'ReinsError'
  readonly code: ErrorCode

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
    Object.defineProperty(this, BRAND, { value: true })
  }

  /** `instanceof` holds across duplicate installs of this package. */
  static override [Symbol.hasInstance](value: unknown): value is ReinsError {
    return typeof value === 'object' && value !== null && BRAND in value
  }
}
