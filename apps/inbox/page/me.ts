import { createContext, use } from 'react'
import type { Me } from '../src/shared/overview.ts'

export const SignedIn = createContext<Me>({ by: '', lacks: {} })

export const useMe = (): Me => use(SignedIn)
