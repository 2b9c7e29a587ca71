// This subpath loads no framework, so it can name a version on which an adapter's own subpath would fail to load.
export { checkVersions } from '../shared/versions.ts'
