import { test } from 'vitest';
import { checkoutBin } from '../support/guide.ts';
import { guardAnApplication } from './guard-an-application.ts';

test('the guide guards an application, by the gateway and the route, from curl, Python and Node', async () => {
  await guardAnApplication(checkoutBin());
}, 180_000);
