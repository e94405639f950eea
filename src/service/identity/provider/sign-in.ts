import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Interaction, InteractionResults, Provider } from 'oidc-provider';
import { LIMITS } from '../../../api/limits.ts';
import { returnAttempt } from '../../../store/identity/attempts.ts';
import { type Account, accountBy, replacePassword } from '../../../store/identity/users.ts';
import type { Store } from '../../../store/store.ts';
import { hashOf } from '../keys.ts';
import { hashPassword, isPassword } from '../passwords.ts';
import { allowance, type Context, type Middleware, throttled } from './guards.ts';
import { errors } from './library.ts';
import { newPasswordPage, problemPage, signInPage } from './pages.ts';

const FORM_BYTES = 32_768;

async function readForm({ req, request }: Context): Promise<URLSearchParams> {
  const withinLimit = request.length <= FORM_BYTES;
  return new URLSearchParams(withinLimit ? Buffer.concat(await req.toArray()).toString() : '');
}

function newPasswordProblem(form: URLSearchParams): string | undefined {
  const { length } = form.get('password') ?? '';
  if (length < LIMITS.shortestPassword) return `Must be at least ${LIMITS.shortestPassword} characters`;
  if (length > LIMITS.nameCharacters) return `Must be at most ${LIMITS.nameCharacters} characters`;
  return form.get('password') === form.get('repeat') ? undefined : 'Passwords must match';
}

/** The sign-in form that a confirmed code leads to, and after it the form that replaces a temporary password. */
export function signInForms(store: Store, provider: Provider, browserKey: string): Middleware {
  const tokenOf = ({ uid }: Interaction) => createHmac('sha256', browserKey).update(`form ${uid}`).digest('base64url');

  async function finish(context: Context, result: InteractionResults): Promise<undefined> {
    context.status = 303;
    context.redirect(
      await provider.interactionResult(context.req, context.res, result, { mergeWithLastSubmission: false }),
    );
  }

  async function admit(context: Context, { params }: Interaction, accountId: string): Promise<undefined> {
    const grant = new provider.Grant({ accountId, clientId: String(params.client_id) });
    grant.addOIDCScope(String(params.scope ?? 'openid'));
    return finish(context, { login: { accountId, remember: false }, consent: { grantId: await grant.save() } });
  }

  async function checkPassword(
    context: Context,
    interaction: Interaction,
    form: URLSearchParams,
  ): Promise<string | undefined> {
    const [email, password] = [(form.get('email') ?? '').trim(), form.get('password') ?? ''];
    const again = (problem: string) => signInPage(tokenOf(interaction), email, problem);
    if (email === '') return again('Email is a required field.');
    if (password === '') return again('Password is a required field.');
    const tries = [allowance('passwords of', email.toLowerCase()), allowance('passwords from', context.ip)];
    const refusal = await throttled(store, context, tries);
    if (refusal) return again(refusal);
    const account = await accountBy(store.db, 'email', email.toLowerCase());
    if (!(await isPassword(password, account?.password)) || !account)
      return again('The e-mail address or password is wrong.');
    await returnAttempt(store, tries);
    if (!account.temporary) return admit(context, interaction, account.id);
    await provider.interactionResult(context.req, context.res, {
      renewing: account.id,
      known: hashOf(account.password),
    });
    return newPasswordPage(tokenOf(interaction));
  }

  async function renew(
    context: Context,
    interaction: Interaction,
    form: URLSearchParams,
    account: Account,
  ): Promise<string | undefined> {
    const password = form.get('password') ?? '';
    const problem =
      newPasswordProblem(form) ??
      ((await isPassword(password, account.password)) && 'Choose a password other than the temporary one.');
    if (problem) return newPasswordPage(tokenOf(interaction), problem);
    await replacePassword(store.within(store.defaultScope), account.id, {
      password: await hashPassword(password),
      temporary: false,
    });
    return admit(context, interaction, account.id);
  }

  /** The user who gave their temporary password in this interaction, unless it has been replaced since. */
  async function renewing({ result }: Interaction): Promise<Account | undefined> {
    const account = typeof result?.renewing === 'string' ? await accountBy(store.db, 'id', result.renewing) : undefined;
    return account && hashOf(account.password) === result?.known ? account : undefined;
  }

  async function pageFor(context: Context): Promise<string | undefined> {
    const interaction = await provider.interactionDetails(context.req, context.res);
    const token = tokenOf(interaction);
    const account = await renewing(interaction);
    if (context.method !== 'POST') return account ? newPasswordPage(token) : signInPage(token, '');
    const form = await readForm(context);
    if (!timingSafeEqual(Buffer.from(hashOf(form.get('token') ?? '')), Buffer.from(hashOf(token)))) {
      context.status = 403;
      return problemPage('This form did not come from this sign-in. Go back and reload it.');
    }
    if (form.has('abort')) return finish(context, { error: 'access_denied', error_description: 'The user cancelled' });
    return account ? renew(context, interaction, form, account) : checkPassword(context, interaction, form);
  }

  return async (context, next) => {
    if (!context.path.startsWith('/sign-in/')) return next();
    try {
      const page = await pageFor(context);
      if (page !== undefined) context.body = page;
    } catch (error) {
      if (!(error instanceof errors.SessionNotFound)) throw error;
      context.status = 400;
      context.body = problemPage('This sign-in has expired, or cookies are off. Start again in your terminal.');
    }
  };
}
