import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { formBrowser } from '../support/browser.ts';
import { shell } from '../support/cli.ts';
import { later, scratchFolder } from '../support/scratch.ts';
import { servedService } from '../support/service.ts';
import { addUser, loginWith, PASSWORD, signInForm } from '../support/sign-in.ts';

// A service behind a TLS gateway with a private authority and a path prefix, under a name that only the proxy knows.

const NAME = 'guardrails.test';
const ADDRESS = `https://${NAME}/team`;
const folder = scratchFolder();
const caFile = join(folder, 'cert.pem');
const tunnels = [];
let service;
let proxy;
let directPort;

async function listen(server, host = '127.0.0.1') {
  const sockets = [];
  await new Promise((resolve) => server.on('connection', (socket) => sockets.push(socket)).listen(0, host, resolve));
  later(() => [server.close(), sockets.map((socket) => socket.destroy())]);
  return server.address().port;
}

beforeAll(async () => {
  const request = `req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=${NAME} -addext subjectAltName=DNS:${NAME},IP:127.0.0.2`;
  execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
  service = await servedService({ publicUrl: ADDRESS });
  await addUser(service, 'ada', ['TASK-ADMIN']);
  const tls = { key: readFileSync(join(folder, 'key.pem')), cert: readFileSync(caFile) };
  const pass = (request, response) =>
    request.pipe(
      forward(
        service.url + request.url.replace(/^\/team/, ''),
        { method: request.method, headers: request.headers },
        (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  const gateway = await listen(createTlsServer(tls, pass));
  const tunnel = ({ url }, socket) => {
    tunnels.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .on('error', () => {})
      .pipe(connect(gateway, '127.0.0.1').on('error', () => {}))
      .pipe(socket);
  };
  proxy = `http://127.0.0.1:${await listen(createServer().on('connect', tunnel))}`;
  directPort = await listen(createTlsServer(tls, pass), '127.0.0.2');
});

test('an unknown authority is named with its remedy', async () => {
  expect(await shell({ HTTPS_PROXY: proxy }).handrail(`task list --url ${ADDRESS}`)).toMatchObject({
    code: 1,
    err: expect.stringMatching(/certificate.*--ca-file/),
  });
});

test('sign-in and later calls go through the proxy, and the profile keeps the authority', async () => {
  const { handrail } = shell({ HTTPS_PROXY: proxy });
  const open = formBrowser((url) => url.replace(ADDRESS, service.url));
  const approve = async (link) =>
    (await signInForm(link, open)).submit({ email: 'ada@example.com', password: PASSWORD });
  expect((await loginWith(handrail, `auth login --url ${ADDRESS}/ --ca-file ${caFile}`, approve)).code).toBe(0);
  expect((await handrail('task list --json')).json).toEqual([]);
  expect(new Set(tunnels)).toEqual(new Set([`${NAME}:443`]));
});

test('a server that NO_PROXY lists is reached directly', async () => {
  const line = `api GET /health --url https://127.0.0.2:${directPort}/team --ca-file ${caFile}`;
  const tunnelsMade = async (env) => {
    tunnels.length = 0;
    return [(await shell({ HTTPS_PROXY: proxy }).handrail(line, { env })).code, tunnels.length];
  };
  expect(await tunnelsMade({})).toEqual([0, 1]);
  expect(await tunnelsMade({ NO_PROXY: 'other.test, 127.0.0.2' })).toEqual([0, 0]);
});
