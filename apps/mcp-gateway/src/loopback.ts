import { BlockList, isIPv6 } from 'node:net'

const LOOPBACK = new BlockList()
LOOPBACK.addSubnet('127.0.0.0', 8)
LOOPBACK.addAddress('::1', 'ipv6')

/** `host` is a name or an address, which may have the brackets that it has in a URL. */
export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, '$1')
  return address.toLowerCase() === 'localhost' || LOOPBACK.check(address, isIPv6(address) ? 'ipv6' : 'ipv4')
}
