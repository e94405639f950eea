import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { later } from './scratch.ts';

/** A loopback server that answers as the test says. */
export async function fakeServer(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  later(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

/** The address of a port that was ours a moment ago and is now closed. */
export async function closedAddress() {
  const { url, close } = await fakeServer(() => undefined);
  await close();
  return url;
}

export function sendJson(response, body: unknown, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Passes a request on to a real service with its admin's key, and that service's answer back. */
export async function relay(request, body: string, response, to: { url: string; key: string }) {
  const headers = { authorization: `Bearer ${to.key}`, 'content-type': 'application/json' };
  const answer = await fetch(to.url + request.url, { method: request.method, headers, body: body || undefined });
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
}
