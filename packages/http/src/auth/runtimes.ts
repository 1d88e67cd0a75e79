import type { Auth } from '@penstock/model';
import { apiKey } from './api-key/runtime.ts';
import type { AuthContext, Authenticator } from './authenticator.ts';
import { aws } from './aws/runtime.ts';
import { basic } from './basic/runtime.ts';
import { bearer } from './bearer/runtime.ts';
import { digest } from './digest/runtime.ts';
import { login } from './login/runtime.ts';
import { oauth2 } from './oauth2/runtime.ts';

/** By the type of each scheme in schemes.ts. */
const RUNTIMES: Record<string, (auth: never, context: AuthContext) => Authenticator> = {
  bearer,
  basic,
  'api-key': apiKey,
  oauth2,
  login,
  digest,
  aws,
};

/** For an `auth` that has passed its scheme's schema. */
export function authenticatorOf(auth: Auth, context: AuthContext): Authenticator {
  const runtime = RUNTIMES[auth.type];
  if (!runtime) throw new Error(`The auth scheme "${auth.type}" has no runtime.`);
  return runtime(auth as never, context);
}
