import { createPrivateKey, createPublicKey } from 'node:crypto';
import { expect, test } from 'vitest';
import { checkSecrets, findSecrets } from '../../src/checks/secrets/secrets.ts';
import { BASE62, drawn, githubToken, HEX, pemLine } from '../support/made-up-secrets.ts';

const found = (text: string) => findSecrets(text).map(({ kind, start, end }) => [kind, text.slice(start, end)]);
const encoded = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
const DIGITS = '0123456789';
const UUID = [8, 4, 4, 4, 12].map((length) => drawn(length, HEX)).join('-');
const PASSWORD = `Tr${drawn(7)}4!z`;

test.each([
  ['OPENAI_KEY', `sk-${drawn(48)}`],
  ['OPENAI_KEY', `sk-proj-${drawn(120, `${BASE62}_-`)}`],
  ['ANTHROPIC_KEY', `sk-ant-api03-${drawn(93)}AA`],
  ['AWS_ACCESS_KEY', `AKIA${drawn(16, 'ABCDEFGHJKLMNPQRSTUVW234567')}`],
  ['GOOGLE_API_KEY', `AIza${drawn(35)}`],
  ['GITHUB_TOKEN', githubToken()],
  ['GITLAB_TOKEN', `glpat-${drawn(20)}`],
  ['STRIPE_KEY', `sk_live_${drawn(24)}`],
  ['SLACK_TOKEN', `xoxb-${drawn(12, DIGITS)}-${drawn(13, DIGITS)}-${drawn(24)}`],
  ['SENDGRID_KEY', `SG.${drawn(22)}.${drawn(43)}`],
  ['TELEGRAM_TOKEN', `${drawn(10, DIGITS)}:AA${drawn(33)}`],
  ['JWT', `${encoded({ alg: 'HS256' })}.${encoded({ sub: 'ann' })}.${drawn(43)}`],
])('%s is found whole, whatever stands around it', (kind, token) => {
  for (const around of [
    '@',
    'Use @.',
    '**@**',
    '{"a":"x\\n@"}',
    'q=a%20@&b=1',
    '鍵は@です',
    'API_KEY="@"',
    `/v1/${drawn(40)}/@`,
  ])
    expect(found(around.replace('@', token)), around).toEqual([[kind, token]]);
});

test('offsets cover the original spelling of a disguised token', () => {
  const token = githubToken();
  for (const written of [
    `${token.slice(0, 9)}\u200b${token.slice(9)}`,
    token.replace('_', '%5F'),
    `ｇ${token.slice(1)}`,
  ])
    expect(found(`“é” ${written} ok`)).toEqual([['GITHUB_TOKEN', written]]);
});

test('a private key is found whole, also in JSON or without its closing line', () => {
  // The DER of a P-256 key, around a number that is the same in every run.
  const der = Buffer.from(`30310201010420${drawn(64, HEX)}a00a06082a8648ce3d030107`, 'hex');
  const privateKey = createPrivateKey({ key: der, format: 'der', type: 'sec1' });
  const publicKey = createPublicKey(privateKey);
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }).trim();
  const locked = privateKey.export({ type: 'sec1', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'open' }).trim();
  const cut = pem.slice(0, pem.lastIndexOf('\n'));
  for (const key of [pem, locked, cut, JSON.stringify(pem).slice(1, -1), pem.replaceAll('\n', ' ')])
    expect(found(`Here:\n${key}\nWhy is it refused?`)).toEqual([['PRIVATE_KEY', key]]);
  expect(found(publicKey.export({ type: 'spki', format: 'pem' }))).toEqual([]);
});

test.each([
  ['CONNECTION_STRING', 'postgres://app:§@db.internal:5432/shop', PASSWORD],
  ['CONNECTION_STRING', 'mongodb+srv://app:§@cluster.internal/shop', 'a%40b%2Fc9'],
  ['CONNECTION_STRING', 'redis://:§@cache:6379', 'marmalade'],
  ['CONNECTION_STRING', 'Server=db;User Id=sa;Password=§;', 'marmalade'],
  ['PASSWORD', 'curl -s -u ann:§ localhost', PASSWORD],
  ['PASSWORD', 'Authorization: Basic §', btoa(`ann:${PASSWORD}`)],
  ['PASSWORD', 'PGPASSWORD=§ psql', PASSWORD],
  ['PASSWORD', 'My password for the portal is §.', PASSWORD],
  ['PASSWORD', 'mysql --password § shop', PASSWORD],
  ['PASSWORD', '<password>§</password>', PASSWORD],
  ['PASSWORD', 'mysql -u root -p§ shop', PASSWORD],
  ['PASSWORD', "CREATE USER ann IDENTIFIED BY '§';", PASSWORD],
  ['PASSWORD', 'login.setPassword("§")', PASSWORD],
  ['PASSWORD', 'user ann, password § please', PASSWORD],
  ['PASSWORD', 'reportingDatabaseServiceAccountPassword §', PASSWORD],
  ['NAMED_SECRET', `/v1/${drawn(32)}/token=§ `, drawn(24)],
  ['PASSWORD', 'password=§', `${PASSWORD};a,b`],
  ['CONNECTION_STRING', 'app:§@tcp(db:3306)/shop', PASSWORD],
  ['CONNECTION_STRING', 'git clone https://§@git.internal/shop', drawn(40, HEX)],
  ['NAMED_SECRET', 'HEROKU_API_KEY=§', UUID],
  ['NAMED_SECRET', 'WEATHER_KEY=§', drawn(32, HEX)],
  ['NAMED_SECRET', '| API key (production) | § |', drawn(32)],
  ['PASSWORD', 'Mi contraseña es §', PASSWORD],
  ['NAMED_SECRET', 'aws_secret_access_key = §', `${drawn(19)}/${drawn(20)}`],
  ['NAMED_SECRET', '{"clientSecret": "§"}', drawn(32)],
  ['NAMED_SECRET', 'DD_API_KEY=§', drawn(32, HEX)],
  ['NAMED_SECRET', 'secret_key_base: §', drawn(128, HEX)],
  ['NAMED_SECRET', 'Authorization: Bearer §', drawn(40)],
  ['NAMED_SECRET', 'AccountName=shop;AccountKey=§;EndpointSuffix=core', `${drawn(86)}==`],
  ['NAMED_SECRET', 'GET /v1/items?api_key=§&page=2', drawn(24)],
  ['NAMED_SECRET', '- name: API_TOKEN\n  value: §', drawn(24)],
  ['NAMED_SECRET', '**API key:** `§`', drawn(24)],
])('%s in %j', (kind, around, value) => expect(found(around.replace('§', value))).toEqual([[kind, value]]));

test.each([
  `commit ${drawn(40, HEX)}, image sha256:${drawn(64, HEX)}`,
  `cache_key = "${drawn(32)}"; key: ${drawn(32, HEX)}`,
  `token: ${UUID}`,
  `Merge the fix for auth: ${drawn(40, HEX)}. The token is 0x${drawn(40, HEX)}`,
  'My boarding pass is BA2490X12. password_changed_at: 2024-01-01T10:00:00Z PWD=/Users/ann2/src',
  `password_hash = "${drawn(64, HEX)}"; password: $2b$12$${drawn(53)}`,
  `publicKey: ${drawn(44)} nextPageToken: ${drawn(30)} key_id=${drawn(24)}`,
  `stripe_key = pk_live_${drawn(24)}`,
  `The key fingerprint is: ${drawn(43)}`,
  `data:image/png;base64,${drawn(200)}/ABSK${drawn(120)}+AIza${drawn(35)}/${drawn(50)}==`,
  `keyboard=${drawn(24)} author: ${drawn(24)}`,
  `sk-${'x'.repeat(48)} ghp_${'0'.repeat(36)} AKIA${drawn(9, 'ABCDEFG')}EXAMPLE`,
  'OPENAI_API_KEY=sk-proj-your-api-key-goes-here-123',
  'api_key = os.environ["OPENAI_API_KEY"]; password = form.password2.value',
  'token = base64.b64encode(raw2).decode(); secret: getSecretFromVault2ForUser',
  'password: password123, PASSWORD=<db-password-1>, pwd=$DB_PASS_2, password: ********',
  'postgres://user:password@localhost/db amqp://guest:guest@mq mysql://app:$DB_PASS@db',
  'https://shop.internal:8443/users/@ann?mail=ann@shop.internal',
  'The password is case-sensitive, and my password is 12-characters long. Basic understanding helps.',
  'max_tokens=4096, token: gpt-4o-mini-2024-07-18, secret: prod/payments/db-credentials-v2',
  `A key starts with ${pemLine('BEGIN')} and ends with ${pemLine('END')}.`,
  `${pemLine('BEGIN')}\n...\n${pemLine('END')}`,
])('case %# is no secret', (text) => expect(found(text)).toEqual([]));

test.each([
  [BASE62, 24],
  [BASE62, 40],
  [HEX, 32],
  [BASE62.slice(26), 32],
])('nearly every value drawn from %s, %i long, is found beside a name', (alphabet, length) => {
  const values = Array.from({ length: 500 }, (_, seed) => drawn(length, alphabet, seed));
  expect(values.filter((value) => found(`api_key=${value}`)[0]?.[1] === value).length).toBeGreaterThan(485);
});

test.each([
  [64, '\n'],
  [64, '\\n'],
  [64, ' '],
  [76, '\r\n'],
])('base64 in lines of %i, parted by %j, is no secret, and hides none that follows it', (width, lineEnd) => {
  for (let seed = 0; seed < 50; seed++) {
    const lines = Array.from({ length: 30 }, (_, line) => drawn(width, `${BASE62}+/`, seed * 30 + line));
    expect(found([...lines, `password ${PASSWORD}`].join(lineEnd))).toEqual([['PASSWORD', PASSWORD]]);
  }
});

test('a result holds a prefix and no more, and says when its list is cut short', async () => {
  const { details } = await checkSecrets({}, { text: `${githubToken()} password=${PASSWORD}` });
  expect(details.secrets).toEqual([
    { kind: 'GITHUB_TOKEN', prefix: githubToken().slice(0, 6), start: 0, end: 40 },
    { kind: 'PASSWORD', prefix: 'Tr', start: 50, end: 62 },
  ]);
  const many = await checkSecrets({}, { text: `${githubToken()} `.repeat(1001) });
  expect([many.details.secrets.length, many.details.truncated]).toEqual([1000, true]);
});
