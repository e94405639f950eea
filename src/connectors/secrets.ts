import { createPrivateKey, type KeyObject } from 'node:crypto';
import * as z from 'zod';
import { webAddress } from '../api/fields.ts';
import { InputError } from '../errors/input-error.ts';
import { token } from './kind.ts';

// Secrets in the forms in which their services hand them out. No message here repeats any of one.

function jsonIn<T>(secret: string, schema: z.ZodType<T>, refusal: string): T {
  try {
    return schema.parse(JSON.parse(secret));
  } catch {
    throw new InputError(refusal);
  }
}

export interface AwsKeys {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string | undefined;
}

const ExportedKeys = z.object({ AccessKeyId: token, SecretAccessKey: token, SessionToken: token.optional() });

/** A secret access key and then any session token; or what `aws configure export-credentials` prints, with its own key id. */
export function awsKeysIn(accessKeyId: string, secret: string): AwsKeys {
  if (secret.startsWith('{')) {
    const keys = jsonIn(secret, ExportedKeys, 'The secret is not what aws configure export-credentials prints.');
    return { accessKeyId: keys.AccessKeyId, secretAccessKey: keys.SecretAccessKey, sessionToken: keys.SessionToken };
  }
  const [secretAccessKey = '', sessionToken, more] = secret.split(/\s+/);
  if (more) throw new InputError('The secret must be the secret access key, and then any session token.');
  if (accessKeyId.startsWith('ASIA') && !sessionToken)
    throw new InputError(
      'That is a temporary key. Give its session token after the secret, with a space between them.',
    );
  return { accessKeyId, secretAccessKey, sessionToken };
}

/** An account key or a shared access signature, by itself or in a connection string. */
export function azureSecretIn(secret: string): { accountKey: Buffer } | { signature: string } {
  const inner = /(?:^|;)(?:AccountKey|SharedAccessSignature)=([^;]+)/.exec(secret)?.[1] ?? secret;
  const signature = inner.slice(inner.indexOf('?') + 1);
  if (/^[!-~]+$/.test(signature) && new URLSearchParams(signature).has('sig')) return { signature };
  if (z.base64().safeParse(inner).success) return { accountKey: Buffer.from(inner, 'base64') };
  throw new InputError('The secret must be an account key, a shared access signature or a connection string.');
}

/** An RSA key in PEM. What follows its last line is its passphrase. */
export function privateKeyIn(secret: string): KeyObject {
  const [, key = '', passphrase = ''] = /^(.*-----END [A-Z ]+-----)\s*(.*)$/s.exec(secret) ?? [];
  try {
    const read = createPrivateKey({ key, passphrase });
    if (read.asymmetricKeyType === 'rsa') return read;
  } catch {
    if (key.includes('ENCRYPTED'))
      throw new InputError('The private key is encrypted. Give its passphrase on the line after it.');
  }
  throw new InputError('The key is no RSA private key in PEM.');
}

const KeyFile = z.object({
  type: z.literal('service_account'),
  client_email: z.string(),
  private_key: z.string(),
  private_key_id: z.string().optional(),
  token_uri: webAddress,
});

export function serviceAccountIn(secret = ''): z.output<typeof KeyFile> & { key: KeyObject } {
  const file = jsonIn(secret, KeyFile, "The secret must be a service account's JSON key. Give it with --key-file.");
  return { ...file, key: privateKeyIn(file.private_key) };
}
