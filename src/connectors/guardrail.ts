import * as z from 'zod';
import { webAddress } from '../api/fields.ts';
import { connectorKind } from './kind.ts';
import { requireOneWord } from './shared-inputs.ts';

export const guardrail = connectorKind({
  settings: z.object({ kind: z.literal('guardrail'), url: webAddress }),
  inputs: { server: { label: 'Guardrail server', hint: 'address of an Arthur engine or a Handrail service' } },
  mainInput: 'server',
  secret: { askedWith: 'server', check: (_, secret) => secret && requireOneWord(secret, 'an API key') },
  settingsFrom: ({ server }) => ({ kind: 'guardrail' as const, url: server }),
  location: ({ url }) => url,
  source: { holds: 'inferences', address: ({ url }) => url },
});
