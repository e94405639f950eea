import * as z from 'zod';
import { operation } from './operation.ts';

export const getHealth = operation({
  id: 'getHealth',
  summary: 'Answers when the service is ready',
  method: 'GET',
  path: '/health',
  access: 'public',
  effect: 'read',
  response: z.object({ message: z.string(), build_version: z.string().nullish() }),
});

const DescribedOperation = z.looseObject({ parameters: z.array(z.looseObject({ name: z.string() })).optional() });

const Description = z.looseObject({
  info: z.looseObject({ title: z.string(), version: z.string() }),
  paths: z.record(z.string(), z.record(z.string(), DescribedOperation)),
});
export type Description = z.output<typeof Description>;

export const getDescription = operation({
  id: 'getDescription',
  summary: 'This OpenAPI description',
  method: 'GET',
  path: '/openapi.json',
  access: 'public',
  effect: 'read',
  response: Description,
});
