import type { Auth } from '@penstock/model';
import { basicCredentials } from '../../wire/dial.ts';
import type { AuthContext, Authenticator } from '../authenticator.ts';

type BasicAuth = Extract<Auth, { type: 'basic' }>;

export function basic({ username, password }: BasicAuth, { secrets }: AuthContext): Authenticator {
  const userinfo = `${username}:${password}`;
  secrets.addUserinfo(userinfo);
  return { headers: [{ name: 'Authorization', value: basicCredentials(userinfo) }] };
}
