import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { Logger } from 'pino';
import type { Environment } from '../config/paths.ts';
import { messageOf } from '../errors/input-error.ts';
import type { ServedMiddleware } from '../service/http/exchange.ts';
import type { SignIn } from '../service/identity/caller.ts';
import type { OutsideProvider } from '../service/identity/outside-provider.ts';
import { REALM_PATH } from '../service/identity/provider/names.ts';
import { type OwnProvider, ownProvider } from '../service/identity/provider/own-provider.ts';
import type { Store } from '../store/store.ts';

export interface SignInOptions extends Omit<OutsideProvider, 'issuer'> {
  /** An outside provider. Without one the service is its own. */
  readonly issuer?: string | undefined;
  readonly caFile?: string | undefined;
  readonly allowHttp?: boolean | undefined;
  readonly publicUrl?: string | undefined;
  /** The address of the terms, which turns sign-up on. */
  readonly signUp?: string | undefined;
  readonly accessTokenSeconds?: number | undefined;
}

interface OpenSignIn {
  readonly signIn: SignIn;
  /** Answers the provider's own pages, if it has any here. */
  readonly middleware: readonly ServedMiddleware[];
  close(): Promise<void>;
}

/** The provider's library writes to Node's own response object. */
function providerPages({ listener }: OwnProvider): ServedMiddleware {
  return async (context, next) => {
    const { incoming, outgoing } = context.env;
    if (!incoming.url?.startsWith(`${REALM_PATH}/`)) return next();
    await listener(incoming, outgoing);
    return RESPONSE_ALREADY_SENT;
  };
}

export async function openSignIn(
  store: Store,
  options: SignInOptions,
  env: Environment,
  logger: Logger,
): Promise<OpenSignIn> {
  const { issuer, publicUrl, accessTokenSeconds } = options;
  if (options.signUp) (await import('../service/mail.ts')).requireMail(env);
  if (issuer === undefined) {
    const onFault = (error: unknown) => logger.error({ err: error }, 'A sign-in request failed');
    const signIn = ownProvider(store, { publicUrl, accessTokenSeconds, signUpTerms: options.signUp, onFault });
    return {
      signIn,
      middleware: [providerPages(signIn)],
      close: async () => undefined,
    };
  }
  const { transport, close } = (await import('../net/network.ts')).openNetwork(env, options.caFile);
  const { outsideProvider } = await import('../service/identity/outside-provider.ts');
  const signIn = outsideProvider(store, { ...options, issuer }, { transport, allowHttp: options.allowHttp }, (error) =>
    logger.warn(`Cannot get the keys of ${issuer}. ${messageOf(error)}`),
  );
  return { signIn, middleware: [], close };
}
