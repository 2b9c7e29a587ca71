// Starts the installed Chromium for tests. Guard them with `available('chromium')` from services.ts.
import { type Browser, chromium } from 'playwright-core'
import { locate } from './services.ts'

/** Headless, and able to resolve only loopback. Close it when the tests end. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: locate('chromium'),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
    ],
  })
}
