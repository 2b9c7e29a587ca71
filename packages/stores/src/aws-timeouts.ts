/** For the clients that the stores make. Left to itself, an AWS client waits minutes or for ever for a lost reply. */
export const AWS_TIMEOUTS = { connectionTimeout: 10_000, socketTimeout: 30_000 }
