import { basicCredentials } from '../../wire/dial.ts';
import type { AuthContext, Authenticator } from '../authenticator.ts';
import type { BasicAuth } from './definition.ts';

export function basic({ username, password }: BasicAuth, { secrets }: AuthContext): Authenticator {
  const userinfo = `${username}:${password}`;
  secrets.addUserinfo(userinfo);
  return { headers: [{ name: 'Authorization', value: basicCredentials(userinfo) }] };
}
