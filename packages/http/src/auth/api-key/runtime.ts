import type { Auth } from '@penstock/model';
import type { Authenticator } from '../authenticator.ts';

type ApiKeyAuth = Extract<Auth, { type: 'api-key' }>;

export function apiKey(auth: ApiKeyAuth): Authenticator {
  const key = { name: auth.name, value: auth.value.trim() };
  if (auth.in === 'header') return { headers: [key] };
  const raw = `${encodeURIComponent(key.name)}=${encodeURIComponent(key.value)}`;
  return { headers: [], parameter: { ...key, raw } };
}
