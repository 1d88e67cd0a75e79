import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { userInfo } from 'node:os';
import { shorten } from '@penstock/model';
import { parseCookie } from 'cookie';
import type { Request, RequestHandler } from 'express';
import { Refusal } from '../failure.ts';

const COOKIE_DAYS = 30;

export const isLoopback = (host: string): boolean =>
  /^(localhost|.+\.localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);

const sha256 = (text: string): Buffer => createHash('sha256').update(text).digest();
const matches = (given: unknown, secret: string): boolean =>
  typeof given === 'string' && timingSafeEqual(sha256(given), sha256(secret));

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    return 'editor';
  }
}

interface AccessOptions {
  token: string;
  /** Only this machine can reach the server's port. */
  local: boolean;
  /** Where people reach it through a reverse proxy. */
  publicUrl: URL | undefined;
}

/** Who may use the server, and from where. */
export class Access {
  private readonly cookie: { name: string; value: string };

  constructor(private readonly options: AccessOptions) {
    const derive = (purpose: string): string => createHmac('sha256', options.token).update(purpose).digest('hex');
    // Browsers share cookies among all ports of a host, so each token has a name of its own.
    this.cookie = { name: `penstock_${derive('name').slice(0, 8)}`, value: derive('cookie') };
  }

  /** Keeps out a page whose own name has been pointed at this machine. */
  readonly checkHost: RequestHandler = ({ hostname = '' }, _response, next) => {
    const { local, publicUrl } = this.options;
    if (!local || isLoopback(hostname) || hostname.toLowerCase() === publicUrl?.hostname) return next();
    throw new Refusal(
      'forbidden',
      `This server does not answer as "${shorten(hostname, 80)}". Behind a reverse proxy, start it with --public-url.`,
    );
  };

  /** Trades the token in the printed URL for the cookie, and takes it out of the address bar. */
  readonly signIn: RequestHandler = (request, response, next) => {
    if (request.query.token === undefined) return next();
    if (!matches(request.query.token, this.options.token)) {
      throw new Refusal(
        'unauthorized',
        'That is not the token of this server. Open the URL that "penstock serve" printed.',
      );
    }
    response.cookie(this.cookie.name, this.cookie.value, {
      httpOnly: true,
      sameSite: 'strict',
      secure: this.originOf(request).startsWith('https:'),
      maxAge: COOKIE_DAYS * 86_400_000,
    });
    const { searchParams } = new URL(request.url, 'http://penstock');
    searchParams.delete('token');
    response.redirect(303, searchParams.size ? `/?${searchParams}` : '/');
  };

  readonly guardApi: RequestHandler = (request, response, next) => {
    if (!['GET', 'HEAD'].includes(request.method) && !this.isOwnPage(request)) {
      throw new Refusal(
        'forbidden',
        "A page from another origin cannot change anything here. Use Penstock's own editor.",
      );
    }
    if (this.isSignedIn(request)) return next();
    response.set('WWW-Authenticate', 'Bearer');
    throw new Refusal(
      'unauthorized',
      'This needs the token. Open the URL that "penstock serve" printed, or send the token as Authorization: Bearer.',
    );
  };

  get isShared(): boolean {
    return !this.options.local || this.options.publicUrl !== undefined;
  }

  isSignedIn(request: Request): boolean {
    const cookie = parseCookie(request.get('cookie') ?? '')[this.cookie.name];
    return this.hasBearer(request) || matches(cookie, this.cookie.value);
  }

  hasBearer(request: Request): boolean {
    return matches(/^Bearer +(.+)$/i.exec(request.get('authorization') ?? '')?.[1], this.options.token);
  }

  /** The origin in the browser's address bar. */
  originOf(request: Request): string {
    const { publicUrl } = this.options;
    const isProxied = request.get('x-forwarded-for') ?? request.get('x-forwarded-proto');
    if (publicUrl && (isProxied || request.hostname === publicUrl.hostname)) return publicUrl.origin;
    return `${request.get('x-forwarded-proto') === 'https' ? 'https' : 'http'}://${request.get('host')}`;
  }

  /** A name for the audit. Everyone shares one token, so only a proxy that signs people in can tell them apart. */
  who(request: Request): string {
    const named = request.get('x-forwarded-user') ?? request.get('remote-user');
    if (named) return shorten(named, 80);
    if (this.hasBearer(request)) return 'API';
    if (!this.isShared) return accountName();
    return `editor at ${request.get('x-forwarded-for')?.split(',').at(-1)?.trim() ?? request.ip}`;
  }

  /** Browsers name the origin of every write. Other programs name none, and have no cookie to misuse. */
  private isOwnPage(request: Request): boolean {
    const [origin, site] = [request.get('origin'), request.get('sec-fetch-site')];
    if (site !== undefined && site !== 'none') return site === 'same-origin';
    return [undefined, this.originOf(request), this.options.publicUrl?.origin].includes(origin);
  }
}
