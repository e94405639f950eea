import type * as z from 'zod';
import { LIMITS } from '../api/limits.ts';
import type { Operation, RequestPart } from '../api/operation.ts';
import { check } from '../api/problems.ts';
import { HttpError } from './http-error.ts';

type Definition = { type: string; innerType?: z.ZodType; element?: z.ZodType };

/** Turns the strings of a path, query or header into what their schema wants. What does not convert is left for it to refuse. */
function convert(schema: z.ZodType, values: readonly string[]): unknown {
  const { type, innerType, element } = schema.def as Definition;
  if (innerType) return convert(innerType, values);
  if (element) return values.map((value) => convert(element, [value]));
  const value = values.at(-1) ?? '';
  if (type === 'number' && /^-?\d+(\.\d+)?$/.test(value)) return Number(value);
  if (type === 'boolean' && /^(true|false|1|0|yes|no)$/i.test(value)) return /^(true|1|yes)$/i.test(value);
  return value;
}

function gather({ shape }: z.ZodObject, valuesOf: (name: string) => readonly string[]): Record<string, unknown> {
  const gathered: Record<string, unknown> = {};
  for (const name in shape) {
    const values = valuesOf(name);
    if (values.length > 0) gathered[name] = convert(shape[name], values);
  }
  return gathered;
}

/** The bytes of a body, refused as soon as it is known to be too large. */
export async function readBytes(request: Request, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = () =>
    new HttpError(
      413,
      `The request is larger than the limit of ${limit < 2 ** 20 ? `${limit / 1024} KiB` : `${limit / 2 ** 20} MiB`}.`,
    );
  const declared = request.headers.get('content-length');
  if (declared !== null) {
    if (Number(declared) > limit) throw tooLarge();
    return new Uint8Array(await request.arrayBuffer());
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > limit) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const UTF8 = new TextDecoder('utf-8', { fatal: true });

/** Before parsing, since a small body of empty objects would take hundreds of megabytes. */
function requireModestShape(bytes: Uint8Array): void {
  let depth = 0;
  let parts = 0;
  let inText = false;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === 0x22) inText = !inText;
    else if (inText) at += byte === 0x5c ? 1 : 0;
    else if (byte === 0x5d || byte === 0x7d) depth--;
    else if ((byte === 0x5b || byte === 0x7b) && (++depth > LIMITS.jsonDepth || ++parts > LIMITS.jsonParts))
      throw new HttpError(
        400,
        `The body has over ${LIMITS.jsonDepth} levels, or over ${LIMITS.jsonParts} objects and lists.`,
      );
  }
}

async function readJson(request: Request, { access }: Operation): Promise<unknown> {
  const bytes = await readBytes(request, access === 'public' ? LIMITS.smallBodyBytes : LIMITS.bodyBytes);
  requireModestShape(bytes);
  if (!/^application\/(\S+\+)?json\b/i.test(request.headers.get('content-type') ?? '')) {
    throw new HttpError(400, 'Send a JSON body, with Content-Type: application/json.');
  }
  try {
    return JSON.parse(UTF8.decode(bytes));
  } catch (error) {
    throw new HttpError(400, `The body is not valid ${error instanceof SyntaxError ? 'JSON' : 'UTF-8'}.`);
  }
}

async function readFile(request: Request): Promise<File> {
  const body = await readBytes(request, LIMITS.bodyBytes);
  const headers = { 'content-type': request.headers.get('content-type') ?? '' };
  const form = await new Response(body, { headers }).formData().catch(() => undefined);
  const file = form?.get('file');
  if (!file || typeof file === 'string') throw new HttpError(400, 'Send a multipart form with the field "file".');
  return file;
}

/** Every part of a request that its operation declares, parsed. Unknown parameters are ignored. */
export async function understand(
  operation: Operation,
  request: Request,
  pathValues: Record<string, string>,
): Promise<Partial<Record<RequestPart, unknown>>> {
  const parse = (schema: z.ZodType, input: unknown, part: string) => {
    const checked = check(schema, input, part);
    if (checked.problem !== undefined) throw new HttpError(400, checked.problem);
    return checked.value;
  };
  const strings = (schema: z.ZodObject | undefined, valuesOf: (name: string) => readonly string[]) =>
    schema && parse(schema, gather(schema, valuesOf), 'The request');
  const one = (value: string | null | undefined) => (value === null || value === undefined ? [] : [value]);
  const search = operation.query && new URL(request.url).searchParams;
  return {
    params: strings(operation.params, (name) => one(pathValues[name])),
    query: strings(operation.query, (name) => search?.getAll(name) ?? []),
    headers: strings(operation.headers, (name) => one(request.headers.get(name))),
    body: operation.body && parse(operation.body, await readJson(request, operation), 'The body'),
    file: operation.file && (await readFile(request)),
  };
}
