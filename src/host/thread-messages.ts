import type { Call } from '../net/transport.ts';

export type ToThread =
  | { readonly type: 'call'; readonly id: number; readonly url: string; readonly call: Omit<Call, 'signal'> }
  | { readonly type: 'cancel'; readonly id: number }
  | { readonly type: 'stop' };

export type FromThread =
  | { readonly id: number; readonly status: number; readonly text: string }
  | { readonly id: number; readonly failure: string };
