import { createHash, randomBytes } from 'node:crypto';

export function newSecret(): string {
  return `hr_${randomBytes(32).toString('base64url')}`;
}

/** A secret is 256 random bits, so a fast hash is enough to make the stored value useless. */
export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
