import { unescape as percentDecode } from 'node:querystring';
import {
  isCredential,
  isReference,
  isTyped,
  type JsonObject,
  MASK,
  type Model,
  type ModelSlot,
  maskUrl,
  parseTemplate,
  referencesIn,
  replaceSpans,
  slotsOfModel,
  suspicionOf,
  tokensIn,
  USERINFO,
  unspelled,
} from '@penstock/model';
import { findSecret } from './match.ts';

/** Masking these wherever they occur would garble messages, and by the gaps give them away. */
const TRIVIAL = /^(.{0,3}|true|false|null|none|bearer|basic|token)$/is;
/** Values that change with each row are remembered only for a while, so that masking stays cheap. */
const TEMPORARY_VALUES = 32;

const URL_IN_TEXT = /https?:\/\/[^\s"<>\\]*[^\s"'<>\\.,;:)]/g;

const base64 = (text: string): string => Buffer.from(text).toString('base64').replace(/=+$/, '');

/** The secret part of `user:password`. Some APIs take their key as the user, with a dummy password. */
function userinfoSecrets(userinfo: string): string[] {
  const [user = '', ...rest] = userinfo.split(':');
  const password = rest.join(':');
  return [base64(`${user}:${password}`), password, ...(TRIVIAL.test(password) && user.length >= 8 ? [user] : [])];
}

/** A value, and the pieces of it that a server may echo alone. */
function formsOf(value: string): string[] {
  const whole = value.trim();
  const [, scheme, token] = /^([A-Za-z][\w-]*) +(\S+)$/.exec(whole) ?? [];
  const decoded = token && scheme?.toLowerCase() === 'basic' ? Buffer.from(token, 'base64').toString() : '';
  const isScheme = token !== undefined && (token.length >= 8 || TRIVIAL.test(scheme ?? ''));
  const cookieValues = [...whole.matchAll(/(?:^|[;, ])[\w.-]+="?([^;,"=\s][^;,"\s]{5,})/g)].map(
    (match) => match[1] ?? '',
  );
  const forms = [
    ...(isScheme ? [token] : []),
    whole,
    percentDecode(whole),
    // A JSON body that is echoed inside JSON is escaped twice.
    JSON.stringify(whole).slice(1, -1),
    ...cookieValues,
    ...(decoded.includes(':') ? userinfoSecrets(decoded) : []),
    ...(whole.length >= 6 ? [base64(whole)] : []),
  ];
  return [...new Set(forms)].filter((form) => !TRIVIAL.test(form));
}

/** The secrets of one run, to be masked in whatever it says. */
export class Secrets {
  readonly #permanent = new Set<string>();
  readonly #temporary = new Map<string, string[]>();
  readonly #filledByRows = new Set<string>();
  readonly #filledByTokens = new Set<string>();

  /** Also covers its escaped and Base64 forms, the token after a scheme word, and the values of a Cookie. */
  add(value: string): void {
    for (const form of formsOf(value)) this.#permanent.add(form);
  }

  /** For a decoded `user:password`. */
  addUserinfo(userinfo: string): void {
    for (const secret of userinfoSecrets(userinfo)) this.add(secret);
  }

  /** Learns the credentials in a model and its parameters, and what fills the names that could be one. */
  addModel(model: Model, params: JsonObject): void {
    for (const slot of slotsOfModel(model, model.catalog, params)) {
      if (slot.credential && isTyped(slot)) this.#addTyped(slot);
      const pipes = model.pipes.filter(({ to }) => to === slot.nodeId);
      const read = referencesIn(slot.value).flatMap(({ source }) => pipes.find(({ name }) => name === source) ?? []);
      if (read.length === 0 || suspicionOf(slot.name) === 'no') continue;
      const isOfRow = !slot.credential && read.every(({ kind, match }) => kind === 'push' || match);
      if (isOfRow) this.#filledByRows.add(slot.name);
      else this.#filledByTokens.add(slot.name);
    }
  }

  #addTyped({ name, value, part, spelling }: ModelSlot): void {
    if (name === USERINFO) this.addUserinfo(percentDecode(value));
    else if (part === 'params') this.add(value);
    else {
      for (const text of parseTemplate(value)) {
        if (isReference(text)) continue;
        this.add(text);
        this.add(unspelled(text, spelling));
      }
    }
  }

  /** The rule, for a request as it is sent: only the model can tell that a value there is a row's. */
  readonly isCredential = (name: string, value: string): boolean =>
    isCredential(this.#filledByRows.has(name) && !this.#filledByTokens.has(name) ? '' : name, value);

  /** A body is mostly rows, so there a name must leave no doubt, or be one that the model fills with a token. */
  readonly isCredentialInBody = (name: string, value: string): boolean =>
    (this.#filledByTokens.has(name) || (suspicionOf(name) === 'always' && !/^key$/i.test(name))) &&
    isCredential(name, value);

  /** Whether a request may hold a credential that the model does not spell out. */
  get expectsTokens(): boolean {
    return this.#filledByTokens.size > 0;
  }

  /** For a credential of one request, which may have come from a row. */
  addTemporary(value: string): void {
    const forms = this.#temporary.get(value) ?? formsOf(value);
    this.#temporary.delete(value);
    this.#temporary.set(value, forms);
    const [oldest] = this.#temporary.keys();
    if (oldest !== undefined && this.#temporary.size > TEMPORARY_VALUES) this.#temporary.delete(oldest);
  }

  /** Masks the secrets that are known, and those that show themselves: a token by its form, a URL's by their names. */
  redact(text: string): string {
    const masked = this.#withoutKnown(text).replace(URL_IN_TEXT, (url) => maskUrl(url, this.isCredential));
    return replaceSpans(masked, tokensIn(masked), () => MASK);
  }

  #withoutKnown(text: string): string {
    if (this.#permanent.size + this.#temporary.size === 0) return text;
    const secrets = [...this.#permanent, ...[...this.#temporary.values()].flat()];
    // All are found before any is replaced, as one secret may overlap another.
    const spans = secrets.flatMap((secret) => findSecret(text, secret)).sort((a, b) => a[0] - b[0]);
    let masked = '';
    let copied = 0;
    for (const [start, end] of spans) {
      if (start >= copied) masked += text.slice(copied, start) + MASK;
      copied = Math.max(copied, end);
    }
    return masked + text.slice(copied);
  }
}
