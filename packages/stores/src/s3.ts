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

/** A store in an S3 bucket, or on any server that enforces conditional writes. */
export function s3Store(options: S3StoreOptions): Store {
  return storeOnS3({ S3Client, DeleteObjectCommand, GetObjectCommand, ListObjectsV2Command, PutObjectCommand }, options)
}
