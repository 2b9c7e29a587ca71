// Starts the installed Chromium or Firefox for tests. Guard them with `available(name)` from services.ts.
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core'
import { locate } from './services.ts'

type Media = Pick<BrowserContextOptions, 'colorScheme' | 'reducedMotion' | 'hasTouch'>

/** Firefox's flags for what a pointer can do. Headless, it has none. */
const POINTER = { coarse: 1, fine: 2, hover: 4 }

/** Playwright's own profile already turns off updates, studies, health reports and most of Safe Browsing. */
const FIREFOX_PREFS = {
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'browser.safebrowsing.update.enabled': false,
  'browser.topsites.contile.enabled': false,
  'dom.push.connection.enabled': false,
  'extensions.blocklist.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.server': '',
  'toolkit.telemetry.unified': false,
  // No name is looked up, whether by the system or over HTTPS.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  // Whatever is left goes to the proxy, which loopback addresses bypass, and may not fall back to a direct connection.
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
}

/** Headless, and able to reach only loopback. It ignores a page's media options, so they are set here for all pages. */
export async function launchFirefox({ colorScheme, reducedMotion, hasTouch }: Media = {}) {
  // Playwright 1.64. Later ones open each page with `emulation.setMediaFeaturesOverride`, which Firefox 153 lacks.
  const { firefox } = await import('playwright-core-firefox')
  // It holds its port, so that no other server can be given it, and hangs up on everyone.
  const proxy = createServer((socket) => socket.destroy())
    .listen(0, '127.0.0.1')
    .unref()
  await once(proxy, 'listening')
  const { port } = proxy.address() as AddressInfo
  const pointer = hasTouch ? POINTER.coarse : POINTER.fine | POINTER.hover
  const browser = await firefox.launch({
    // This channel speaks WebDriver BiDi. The default one needs Playwright's patched build.
    channel: 'moz-firefox',
    executablePath: locate('firefox'),
    firefoxUserPrefs: {
      ...FIREFOX_PREFS,
      'network.proxy.http_port': port,
      'network.proxy.ssl_port': port,
      'ui.systemUsesDarkTheme': Number(colorScheme === 'dark'),
      'ui.prefersReducedMotion': Number(reducedMotion === 'reduce'),
      'ui.primaryPointerCapabilities': pointer,
      'ui.allPointerCapabilities': pointer,
    },
    // Without this a release build ignores `services.settings.server`.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
  })
  return browser.once('disconnected', () => proxy.close())
}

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
