import { setTimeout as sleep } from 'node:timers/promises'
import {
  DeleteObjectCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  type S3Client,
  type S3ServiceException,
} from '@aws-sdk/client-s3'
import { ReinsError } from '@reins/core'

const MAX_ATTEMPTS = 5
const MAX_KEYS = 1000

type Condition = { IfMatch: string } | { IfNoneMatch: '*' }

const statusOf = (error: unknown): number | undefined => (error as S3ServiceException).$metadata?.httpStatusCode

/** The objects under one prefix of one bucket, by their names within it. */
export class Folder {
  readonly url: string
  readonly #client: S3Client
  readonly #bucket: string
  readonly #prefix: string

  constructor(client: S3Client, bucket: string, prefix: string) {
    this.url = `s3://${bucket}/${prefix}`
    this.#client = client
    this.#bucket = bucket
    this.#prefix = prefix
  }

  async read(name: string): Promise<{ body: string; etag: string } | undefined> {
    try {
      const { Body, ETag } = await this.#client.send(new GetObjectCommand(this.#address(name)))
      if (!Body || !ETag) throw new Error('the response has no body or no ETag')
      return { body: await Body.transformToString(), etag: ETag }
    } catch (error) {
      // By name, since a missing bucket is also a 404.
      if ((error as Error).name === 'NoSuchKey') return undefined
      throw this.#failure('read', error)
    }
  }

  /** Resolves to the new ETag, or to `undefined` if the condition did not hold. */
  async write(name: string, body: string, condition?: Condition): Promise<string | undefined> {
    for (let attempt = 1; ; attempt++) {
      try {
        const { ETag } = await this.#client.send(
          new PutObjectCommand({ ...this.#address(name), ...condition, Body: body }),
        )
        if (!ETag) throw new Error('the response has no ETag')
        return ETag
      } catch (error) {
        if (condition && statusOf(error) === 412) return undefined
        // A 409 says that another write was under way, and not who won.
        if (statusOf(error) !== 409 || attempt === MAX_ATTEMPTS) throw this.#failure('write to', error)
        await sleep(Math.random() * 10 * 2 ** attempt)
      }
    }
  }

  /** Tidying only: a reader without the right to delete must still work. */
  async discard(name: string): Promise<void> {
    await this.#client.send(new DeleteObjectCommand(this.#address(name))).catch(() => {})
  }

  async *names(start: string, after: string | undefined, pageSize: number): AsyncGenerator<string[]> {
    let ContinuationToken: string | undefined
    do {
      const command = new ListObjectsV2Command({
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

  #failure(verb: string, cause: unknown): ReinsError {
    const { name, message, code } = cause as NodeJS.ErrnoException
    return new ReinsError('store_failed', `Cannot ${verb} ${this.url}: ${code ?? name}: ${message}`, { cause })
  }
}
