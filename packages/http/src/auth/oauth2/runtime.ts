import type { AuthContext, Authenticator } from '../authenticator.ts';
import { Session } from '../session.ts';
import type { OAuth } from './definition.ts';
import { OAuthIssuer } from './issuer.ts';

export const oauth2 = (auth: OAuth, context: AuthContext): Authenticator =>
  new Session(new OAuthIssuer(auth, context.secrets), context);
