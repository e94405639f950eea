import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './program.ts';

/** The recorded contract and the labelled data live beside the checkout, not in it. */
export const sharedPath = (path: string) => join(process.env.HANDRAIL_SHARED ?? join(ROOT, '..', 'shared'), path);

export const sharedLines = (path: string) =>
  readFileSync(sharedPath(path), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** What `.ci/install-peers` has downloaded. */
export const peerPath = (path: string) =>
  join(
    process.env.HANDRAIL_PEERS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'handrail-peers'),
    path,
  );
