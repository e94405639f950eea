import type { Option } from 'commander';
import { repeatable } from '../options.ts';

/** What the operator of a service or a worker lets its users reach. `callers` says what calls out from it. */
export const allowOptions = (callers: string): Option[] => [
  repeatable('--allow <host>', `name, address or range that ${callers} may reach, or public (the default)`),
  repeatable('--allow-folder <folder>', "folder that connectors may read; as PROJECT_ID=FOLDER, only that project's"),
  repeatable(
    '--allow-aws-credentials <bucket>',
    "bucket that connectors may read with this machine's AWS credentials; as PROJECT_ID=BUCKET, only that project's",
  ),
];
