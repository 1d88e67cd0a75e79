import type { Authenticator } from '../authenticator.ts';
import type { ApiKeyAuth } from './definition.ts';

export function apiKey(auth: ApiKeyAuth): Authenticator {
  const key = { name: auth.name, value: auth.value.trim() };
  if (auth.in === 'header') return { headers: [key] };
  const raw = `${encodeURIComponent(key.name)}=${encodeURIComponent(key.value)}`;
  return { parameter: { ...key, raw } };
}
