// The simulator also checks the model providers that it brings.
export { checkVersions } from '../shared/versions.ts'
