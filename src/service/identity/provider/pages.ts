import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { LIMITS } from '../../../api/limits.ts';

// The `html` tag escapes every value. `raw` is only for our own constants and for oidc-provider's forms.

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  main { max-width: 22rem; margin: 10vh auto; padding: 0 1rem }
  header { color: #2196f3; font-weight: 700 }
  h1 { font-size: 1.5rem; margin: .25rem 0 1rem }
  input, button { box-sizing: border-box; width: 100%; margin: .25rem 0 .75rem; padding: .6rem; font: inherit;
    border: 1px solid #888; border-radius: .4rem }
  input[type=checkbox] { width: auto }
  button { background: #1769aa; border-color: transparent; color: #fff; cursor: pointer }
  button[name=abort], button[name=forget] { background: none; border-color: #888; color: inherit }
  code { display: block; margin: 1rem 0; font-size: 2rem; letter-spacing: .1em; text-align: center }
  [role=alert] { padding: .5rem .75rem; border-left: 4px solid #d32f2f; background: #d32f2f22 }`;

/** oidc-provider adds the hash of its one script to `script-src`. */
export const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  `style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'`,
  "form-action 'self'",
  "frame-ancestors 'none'",
  "base-uri 'none'",
].join('; ');

function page(title: string, content: unknown, problem?: string): string {
  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} - Handrail</title>
<style>${raw(STYLE)}</style>
<main><header>Handrail</header><h1>${title}</h1>${problem && html`<p role="alert">${problem}</p>`}${content}</main>
</html>`);
}

const CODE_PROBLEMS: Record<string, string> = {
  NoCodeError: 'Enter the code.',
  NotFoundError: 'That code is not known. Check it and try again.',
  ExpiredError: 'That code has expired. Start again in your terminal.',
  AlreadyUsedError: 'That code has been used. Start again in your terminal.',
};

export function codePage(form: string, problem: string | undefined): string {
  if (problem === 'AbortedError')
    return page('Sign-in refused', html`<p>The terminal was not signed in. You can close this page.</p>`);
  // The library's field selects itself through an inline handler, which the page's policy would block.
  const labelled = form.replace(/onfocus="[^"]*"/, 'aria-label="Code"');
  return page(
    'Enter your code',
    html`<p>It is shown in your terminal.</p>${raw(labelled)}<button form="op.deviceInputForm">Continue</button>`,
    problem && (CODE_PROBLEMS[problem] ?? 'That did not work. Enter the code again.'),
  );
}

export function confirmPage(form: string, code: string): string {
  return page(
    'Confirm the code',
    html`<code>${code}</code>
<p>Go on only if your own terminal shows this code. If someone sent it to you, they would be signed in as you.</p>
${raw(form)}
<button form="op.deviceConfirmForm" autofocus>Confirm</button>
<button form="op.deviceConfirmForm" name="abort" value="yes">Deny</button>`,
  );
}

const form = (token: string, fields: unknown, action: string) => html`<form method="post" novalidate>
<input type="hidden" name="token" value="${token}">${fields}
<button>${action}</button>
<button name="abort" value="yes">Cancel</button>
</form>`;

export function signInPage(token: string, email: string, problem?: string): string {
  const fields = html`
<label>E-mail or username<input name="email" autocapitalize="none" value="${email}" autocomplete="username" ${email ? '' : 'autofocus'}></label>
<label>Password<input name="password" type="password" autocomplete="current-password" ${email && 'autofocus'}></label>
<label><input name="remember" type="checkbox"> Remember on this device</label>
<p>Forgot your password? Run <kbd>handrail auth reset-password</kbd>.</p>`;
  return page('Sign in', form(token, fields, 'Sign in'), problem);
}

export function newPasswordPage(token: string, problem?: string): string {
  const fields = html`
<p>Your password was temporary. Choose one of at least ${LIMITS.shortestPassword} characters.</p>
<label>New password<input name="password" type="password" autocomplete="new-password" autofocus></label>
<label>Repeat it<input name="repeat" type="password" autocomplete="new-password"></label>`;
  return page('Choose a password', form(token, fields, 'Save and sign in'), problem);
}

export function rememberedPage(token: string, email: string): string {
  const fields = html`<input type="hidden" name="remembered" value="yes"><p>This device remembers ${email}.</p>`;
  const other = html`<form method="post"><input type="hidden" name="token" value="${token}"><button name="forget" value="yes">Forget, and use another account</button></form>`;
  return page('Sign in', html`${form(token, fields, 'Continue')}${other}`);
}

export function redeemPage(purpose: 'verify' | 'reset' | 'accept', problem?: string): string {
  const title = { verify: 'Verify your e-mail address', reset: 'Reset your password', accept: 'Accept the invitation' }[
    purpose
  ];
  const names = html`<p>If you have an account here, give its password. Otherwise choose one.</p>
<label>First name<input name="first_name" autocomplete="given-name"></label>
<label>Last name<input name="last_name" autocomplete="family-name"></label>`;
  const passwords = html`<label>Password<input name="password" type="password" autocomplete="new-password"></label>
<label>Repeat it<input name="repeat" type="password" autocomplete="new-password"></label>`;
  return page(
    title,
    html`<form method="post">${purpose === 'accept' ? names : ''}${purpose === 'verify' ? '' : passwords}<button>Continue</button></form>`,
    problem,
  );
}

export const redeemedPage = (): string =>
  page('Done', html`<p>Now sign in from your terminal, with <kbd>handrail auth login</kbd>.</p>`);

export const donePage = (): string =>
  page('Signed in', html`<p>You can close this page and go back to your terminal.</p>`);

export const problemPage = (problem: string): string => page('Cannot sign in', '', problem);
