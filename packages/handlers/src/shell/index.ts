export { type ShellGuardOptions, shellGuard } from './shell-guard.ts'
