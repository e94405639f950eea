/** Enough of a browser to go through forms: cookies, redirects and hidden fields. */
export function formBrowser(rewrite = (url: string) => url) {
  const cookies = new Map<string, string>();

  async function open(url: string, request: RequestInit = {}) {
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(rewrite(url), {
      ...request,
      redirect: 'manual',
      headers: { cookie, accept: 'text/html', ...request.headers },
    });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      value ? cookies.set(name, value) : cookies.delete(name);
    }
    const html = await response.text();
    const location = response.headers.get('location');
    if (location) return open(new URL(location, url).href);

    const action = /<form[^>]* action="([^"]*)"/.exec(html)?.[1].replaceAll('&amp;', '&') ?? '';
    const hidden = [...html.matchAll(/<input[^>]*type="hidden"[^>]*>/g)].map(([tag]) =>
      ['name', 'value'].map((attribute) => new RegExp(` ${attribute}="([^"]*)"`).exec(tag)?.[1] ?? ''),
    );
    const page = {
      status: response.status,
      headers: response.headers,
      html,
      submit: (fields = {}, headers = {}) =>
        open(new URL(action, url).href, {
          method: 'POST',
          headers,
          body: new URLSearchParams({ ...Object.fromEntries(hidden), ...fields }),
        }),
    };
    return html.includes('document.forms[0].submit()') ? page.submit() : page;
  }
  return open;
}
