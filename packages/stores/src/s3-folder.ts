import { IncomingMessage } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import type * as sdk from '@aws-sdk/client-s3'
import { ReinsError } from '@reins/core'

const MAX_ATTEMPTS = 5
const MAX_KEYS = 1000

export type S3Driver = Pick<
  typeof sdk,
  'S3Client' | 'DeleteObjectCommand' | 'GetObjectCommand' | 'ListObjectsV2Command' | 'PutObjectCommand'
>

export type Condition = { IfMatch: string } | { IfNoneMatch: '*' }

/** What each request needs, for when S3 says no more than "Access Denied". */
const PERMISSIONS = {
  read: 's3:GetObject under the prefix, and s3:ListBucket on the bucket, without which a missing object is denied too',
  'write to':
    's3:PutObject and s3:GetObject under the prefix. ' +
    'A policy that requires conditional writes must allow each of s3:if-none-match and s3:if-match',
  list: 's3:ListBucket on the bucket',
  'delete from': 's3:DeleteObject under the prefix',
}

const isDenied = (error: unknown): boolean => (error as Error).name === 'AccessDenied'
const statusOf = (error: unknown): number | undefined => (error as sdk.S3ServiceException).$metadata?.httpStatusCode

/**
 * MinIO drops a connection on which it has refused a condition, and does not say so. Left in the client's pool, each
 * would fail a later request, and a few lost races would use up that request's retries.
 */
function hangUpIfRefused(command: sdk.PutObjectCommand): sdk.PutObjectCommand {
  command.middlewareStack.add(
    (next) => async (args) => {
      const result = await next(args)
      const { statusCode, body } = result.response as { statusCode?: number; body?: unknown }
      if (statusCode === 412 && body instanceof IncomingMessage) {
        const { socket } = body
        body.once('end', () => socket.destroy())
      }
      return result
    },
    // Here the response has arrived, and the client has not yet read it.
    { step: 'deserialize', priority: 'low' },
  )
  return command
}

/** The objects under one prefix of one bucket, by their names within it. */
export class Folder {
  readonly url: string
  readonly #driver: S3Driver
  readonly #client: sdk.S3Client
  readonly #bucket: string
  readonly #prefix: string
  #warned = false

  constructor(driver: S3Driver, client: sdk.S3Client, bucket: string, prefix: string) {
    this.url = `s3://${bucket}/${prefix}`
    this.#driver = driver
    this.#client = client
    this.#bucket = bucket
    this.#prefix = prefix
  }

  async read(name: string): Promise<{ body: string; etag: string } | undefined> {
    try {
      const { Body, ETag } = await this.#client.send(new this.#driver.GetObjectCommand(this.#address(name)))
      if (!Body || !ETag) throw new Error('the response has no body or no ETag')
      return { body: await Body.transformToString(), etag: ETag }
    } catch (error) {
      // By name, since a missing bucket is also a 404.
      if ((error as Error).name === 'NoSuchKey') return undefined
      throw this.#failure('read', error)
    }
  }

  /**
   * Resolves to the new ETag, or to `undefined` if the condition did not hold. Every write has a condition, since a
   * bucket policy may require one.
   */
  async write(name: string, body: string, condition: Condition): Promise<string | undefined> {
    for (let attempt = 1; ; attempt++) {
      try {
        const command = new this.#driver.PutObjectCommand({ ...this.#address(name), ...condition, Body: body })
        const { ETag } = await this.#client.send(hangUpIfRefused(command))
        if (!ETag) throw new Error('the response has no ETag')
        return ETag
      } catch (error) {
        if (statusOf(error) === 412) return undefined
        // A 409 says that another write was under way, and not who won.
        if (statusOf(error) !== 409 || attempt === MAX_ATTEMPTS) throw this.#failure('write to', error)
        await sleep(Math.random() * 10 * 2 ** attempt)
      }
    }
  }

  /** Tidying only: a reader without the right to delete must still work. */
  async discard(name: string): Promise<void> {
    try {
      await this.#client.send(new this.#driver.DeleteObjectCommand(this.#address(name)))
    } catch (error) {
      // A later listing makes up for any other failure. A denial lasts, and would otherwise never be noticed.
      if (!isDenied(error) || this.#warned) return
      this.#warned = true
      const { message } = this.#failure('delete from', error)
      process.emitWarning(`${message} Obsolete index markers stay, and slow listings down.`, 'ReinsWarning')
    }
  }

  async *names(start: string, after: string | undefined, pageSize: number): AsyncGenerator<string[]> {
    let ContinuationToken: string | undefined
    do {
      const command = new this.#driver.ListObjectsV2Command({
        Bucket: this.#bucket,
        Prefix: this.#prefix + start,
        MaxKeys: Math.min(pageSize, MAX_KEYS),
        ...(ContinuationToken ? { ContinuationToken } : { StartAfter: after && this.#prefix + after }),
      })
      const page = await this.#client.send(command).catch((error) => Promise.reject(this.#failure('list', error)))
      yield (page.Contents ?? []).map(({ Key = '' }) => Key.slice(this.#prefix.length))
      ContinuationToken = page.NextContinuationToken
    } while (ContinuationToken)
  }

  #address(name: string): { Bucket: string; Key: string } {
    return { Bucket: this.#bucket, Key: this.#prefix + name }
  }

  #failure(verb: keyof typeof PERMISSIONS, cause: unknown): ReinsError {
    const { name, message, code } = cause as NodeJS.ErrnoException
    const said = `Cannot ${verb} ${this.url}: ${code ?? name}: ${message}`
    const text = isDenied(cause) ? `${said.replace(/\.$/, '')}. The role needs ${PERMISSIONS[verb]}.` : said
    return new ReinsError('store_failed', text, { cause })
  }
}
