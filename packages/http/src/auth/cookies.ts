import type { Header } from '@penstock/model';
import type { CookieJar } from 'tough-cookie';
import type { Secrets } from '../secrets/secrets.ts';
import { type Target, urlOf } from '../target.ts';

/** The cookies of one login. */
export class Cookies {
  /** Whether a reply has set any since they were loaded. */
  changed = false;
  /** In seconds, of those set since then. */
  shortestLife = Infinity;

  private constructor(
    readonly jar: CookieJar,
    readonly secrets: Secrets,
  ) {}

  static async load(serialised: string | undefined, secrets: Secrets): Promise<Cookies> {
    const { CookieJar } = await import('tough-cookie');
    const cookies = new Cookies(serialised ? CookieJar.deserializeSync(serialised) : new CookieJar(), secrets);
    for (const value of cookies.values) secrets.add(value);
    return cookies;
  }

  get values(): string[] {
    return this.jar.serializeSync()?.cookies.map(({ value }) => value ?? '') ?? [];
  }

  headersFor(target: Target): Header[] {
    const value = this.jar.getCookieStringSync(urlOf(target));
    return value ? [{ name: 'Cookie', value }] : [];
  }

  /** With `anyPath`, one that names no path goes to the whole site, not just the folder of the URL that set it. */
  keep(target: Target, setCookies: readonly string[], anyPath = false): void {
    for (const text of setCookies) {
      const cookie = this.jar.setCookieSync(text, anyPath ? target.origin : urlOf(target), { ignoreError: true });
      if (!cookie) continue;
      this.secrets.addTemporary(cookie.value);
      this.changed = true;
      if (cookie.TTL() > 0) this.shortestLife = Math.min(this.shortestLife, cookie.TTL() / 1000);
    }
  }

  serialise(): string {
    return JSON.stringify(this.jar.serializeSync());
  }
}
