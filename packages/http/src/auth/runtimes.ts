import type { Auth } from '@penstock/model';
import { apiKey } from './api-key/runtime.ts';
import type { AuthContext, Authenticator } from './authenticator.ts';
import { aws } from './aws/runtime.ts';
import { basic } from './basic/runtime.ts';
import { bearer } from './bearer/runtime.ts';
import { digest } from './digest/runtime.ts';
import { login } from './login/runtime.ts';
import { oauth2 } from './oauth2/runtime.ts';

type Settings = { [One in Auth as One['type']]: One };

const RUNTIMES: { [Type in keyof Settings]: (auth: Settings[Type], context: AuthContext) => Authenticator } = {
  bearer,
  basic,
  'api-key': apiKey,
  oauth2,
  login,
  digest,
  aws,
};

export const authenticatorOf = <Type extends keyof Settings>(
  auth: Settings[Type] & { type: Type },
  context: AuthContext,
): Authenticator => RUNTIMES[auth.type](auth, context);
