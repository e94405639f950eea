import { json } from 'node:stream/consumers';
import { fakeServer, sendJson } from './fake-server.ts';

/** A model's prediction endpoint. */
export const predictor = (predict: (row) => number) =>
  fakeServer(async (request, response) => sendJson(response, { predictions: (await json(request)).rows.map(predict) }));
