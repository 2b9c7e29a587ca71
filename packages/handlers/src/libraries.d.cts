import type { Validator } from '@cfworker/json-schema'
import type picomatch from 'picomatch'

export function loadPicomatch(): typeof picomatch
export function loadValidator(): typeof Validator
