import { stringifyJson } from '../json.ts';
import type { AddressOf, InputOf, ReplyOf } from './route.ts';
import { ROUTES } from './routes.ts';

export * from './overview.ts';
export type { ParamsOf, ReplyOf, Route } from './route.ts';
export * from './schemas.ts';
export { ROUTES };

export type RouteName = keyof typeof ROUTES;
/** `{ params, query, body }`, as far as the route has them. */
export type RouteInput<Name extends RouteName> = InputOf<(typeof ROUTES)[Name]>;
export type RouteAddress<Name extends RouteName> = AddressOf<(typeof ROUTES)[Name]>;
export type RouteReply<Name extends RouteName> = ReplyOf<(typeof ROUTES)[Name]>;

/** Where a provider sends the browser back after consent. */
export const CONSENT_CALLBACK_PATH = '/oauth/callback';

/** What a download says of its file: how many cells got a quote, and other warnings as percent-encoded JSON. */
export const DOWNLOAD_HEADERS = { escaped: 'Penstock-Escaped-Cells', warnings: 'Penstock-Warnings' };

/** A route's path and query. */
export function routeUrl<Name extends RouteName>(name: Name, address: RouteAddress<Name>): string {
  const { params = {}, query = {} } = address as { params?: Record<string, string>; query?: object };
  const path = ROUTES[name].path.replace(/\{(\w+)\}/g, (_, param: string) => encodeURIComponent(params[param] ?? ''));
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) {
    if (value !== undefined) search.set(key, typeof value === 'string' ? value : stringifyJson(value));
  }
  return search.size ? `${path}?${search}` : path;
}
