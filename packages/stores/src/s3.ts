import {
  DeleteObjectCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3'
import type { Store } from '@reins/core'
import { type S3StoreOptions, storeOnS3 } from './s3-store.ts'

export type { S3StoreOptions }

/**
 * A store in an S3 bucket, or on any server that enforces conditional writes. A bucket policy that requires those must
 * allow both `s3:if-match` and `s3:if-none-match`. Directory buckets will not do, since they do not list in order.
 *
 * A write takes two requests, and one for each index entry that it adds or drops. A listing takes one for each page and
 * each record. Without `s3:DeleteObject` it only warns, and listings slow down.
 */
export function s3Store(options: S3StoreOptions): Store {
  return storeOnS3({ S3Client, DeleteObjectCommand, GetObjectCommand, ListObjectsV2Command, PutObjectCommand }, options)
}
