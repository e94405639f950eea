import { fakeServer, sendJson } from './fake-server.ts';

/** Pages as an Arthur engine does: by offset, ties in any order, our own filters silently ignored. */
export async function offsetServer(rows, beforeEachQuery = () => {}) {
  const queries: URLSearchParams[] = [];
  const { url } = await fakeServer((request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, 'http://server');
    if (pathname === '/openapi.json') {
      return sendJson(response, {
        info: { title: 'Engine', version: '1' },
        paths: { '/api/v2/inferences/query': { get: { parameters: [{ name: 'page' }] } } },
      });
    }
    if (pathname === '/users/me') return sendJson(response, { user_id: 'key', roles: ['ORG-ADMIN'] });
    queries.push(query);
    beforeEachQuery();
    const time = (name, otherwise) => (query.has(name) ? Date.parse(query.get(name)) : otherwise);
    const turn = (queries.length * 7919) % (rows.length || 1);
    const matching = [...rows.slice(turn), ...rows.slice(0, turn)]
      .filter((row) => row.created_at >= time('start_time', 0) && row.created_at < time('end_time', Infinity))
      .filter((row) =>
        [
          ['inference_id', 'id'],
          ['user_id', 'user_id'],
          ['conversation_id', 'conversation_id'],
        ].every(([name, key]) => !query.has(name) || row[key] === query.get(name)),
      )
      .sort((a, b) => (a.created_at - b.created_at) * (query.get('sort') === 'asc' ? 1 : -1));
    const [page, size] = [Number(query.get('page') ?? 0), Number(query.get('page_size') ?? 10)];
    sendJson(response, {
      count: query.get('include_count') === 'false' ? -1 : matching.length,
      inferences: matching.slice(page * size, (page + 1) * size),
    });
  });
  return { url, queries };
}
