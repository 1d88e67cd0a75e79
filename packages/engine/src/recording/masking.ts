import type { HttpRequest, Secrets } from '@penstock/http';
import {
  ExactNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  MASK,
  maskUrl,
  piecesOf,
  type RecordedBody,
  type RecordedRequest,
  replaceSpans,
  schemeOf,
  textOf,
  unspelled,
} from '@penstock/model';
import { bytesOfBody, inBase64, inLines, recordedBody } from './bodies.ts';

export const ALIAS = /(masked-secret-\d+)/g;
/** As everywhere, the shortest values are not masked: the gaps would give them away. */
const SHORTEST = 4;
/** A shorter value is masked only where its name says what it is, as it may be an everyday word elsewhere. */
const UNMISTAKABLE = 8;

const hasAlias = (text: string): boolean => text.search(ALIAS) >= 0;
const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const spellingsOf = (value: string): string[] => {
  const json = JSON.stringify(value).slice(1, -1);
  const inUrl = encodeURIComponent(Buffer.from(value).toString());
  return [value, json, json.replaceAll('/', '\\/'), inUrl, value.replaceAll('&', '&amp;')];
};

/**
 * Takes the secrets out of what a recording keeps. One that it has been told of becomes a numbered alias, the same
 * wherever it stands, so a ticket still leads from its reply to its requests, and two cursors stay two. Any other
 * becomes the usual mask.
 */
export class Masking {
  private readonly secretOf = new Map<string, string>();
  private readonly aliases = new Map<string, string>();
  private readonly everywhere = new Set<string>();
  private readonly hosts = new Map<string, string>();
  /** By their first characters, the lengths of the secrets that are masked everywhere, longest first. */
  private readonly lengths = new Map<string, number[]>();

  constructor(private readonly secrets: Secrets) {}

  add(secret: string, isEverywhere = secret.length >= UNMISTAKABLE): void {
    if (secret.length < SHORTEST || secret.includes(MASK) || hasAlias(secret)) return;
    for (const spelling of spellingsOf(secret)) {
      this.secretOf.set(spelling, secret);
      if (!isEverywhere) continue;
      this.everywhere.add(spelling);
      const start = spelling.slice(0, SHORTEST);
      const lengths = new Set(this.lengths.get(start)).add(spelling.length);
      this.lengths.set(
        start,
        [...lengths].sort((a, b) => b - a),
      );
    }
  }

  /** For a server whose port differs from one day to the next. */
  renameHost(host: string, name: string): void {
    if (!this.hosts.has(host)) this.hosts.set(host, name);
  }

  /** Learns the credentials that a text shows by their names or forms. */
  learn(text: string, judge = this.secrets.isCredentialInBody): void {
    for (const { credential, number, start, end, spelling } of piecesOf(text, { judge })) {
      const value = unspelled(text.slice(start, end), spelling);
      if (credential && !number) this.add(value.slice(schemeOf(value).length));
    }
  }

  learnRequest({ url, headers, body }: HttpRequest): void {
    this.learn(url, this.secrets.isCredential);
    for (const { name, value } of headers) {
      if (!this.secrets.isCredential(name, value)) continue;
      if (/^cookie$/i.test(name)) this.learn(value, () => true);
      else this.add(value.slice(schemeOf(value).length));
    }
    if (body) this.learn(Buffer.from(body.bytes).toString());
  }

  text(text: string, judge = this.secrets.isCredentialInBody): string {
    const aliased = this.withAliases(text);
    const named = piecesOf(aliased, { judge, inner: true }).filter(({ credential, number }) => credential && !number);
    return this.redact(replaceSpans(aliased, named, ({ start, end }) => this.credential(aliased.slice(start, end))));
  }

  json(value: Json, name = ''): Json {
    if (Array.isArray(value)) return value.map((item) => this.json(item, name));
    if (isJsonObject(value)) return this.row(value);
    if (typeof value === 'string')
      return this.secrets.isCredentialInBody(name, value) ? this.credential(value) : this.text(value);
    const isSecret = (typeof value === 'number' || value instanceof ExactNumber) && this.everywhere.has(textOf(value));
    return isSecret ? this.credential(textOf(value)) : value;
  }

  row(row: JsonObject): JsonObject {
    return Object.fromEntries(Object.entries(row).map(([key, item]) => [this.withAliases(key), this.json(item, key)]));
  }

  header(name: string, value: string): string {
    const { isCredential } = this.secrets;
    return isCredential(name, value) ? this.credential(value) : this.text(value, isCredential);
  }

  url(url: string): string {
    const judge = (name: string, value: string) => !hasAlias(value) && this.secrets.isCredential(name, value);
    return maskUrl(this.text(url, this.secrets.isCredential), judge);
  }

  /** Packed bytes cannot be searched, and stay as they are. */
  body(body: RecordedBody | undefined): RecordedBody | undefined {
    if (!body || 'json' in body) return body && { json: this.json(body.json) };
    if ('lines' in body) return inLines(this.text(body.lines.join('')));
    const bytes = bytesOfBody(body);
    if (bytes.includes(0)) return body;
    return inBase64(Buffer.from(this.text(bytes.toString('latin1')).replaceAll(MASK, '******'), 'latin1'));
  }

  request({ method, url, headers, body }: HttpRequest): RecordedRequest {
    const shown = new Map<string, string>();
    for (const { name, value } of headers)
      shown.set(name, [shown.get(name) ?? [], this.header(name, value)].flat().join(', '));
    return {
      method,
      url: this.url(url),
      headers: shown.size > 0 ? Object.fromEntries(shown) : undefined,
      body: this.body(recordedBody(body?.bytes, body?.contentType)),
    };
  }

  /** What stands for a value that is a credential as a whole. */
  credential(value: string): string {
    const scheme = schemeOf(value);
    const rest = value.slice(scheme.length);
    if (rest.length < SHORTEST) return value;
    const aliased = this.aliasOf(rest) ?? this.withAliases(rest);
    return scheme + (hasAlias(aliased) ? this.redact(aliased) : MASK);
  }

  private aliasOf(spelling: string): string | undefined {
    const secret = this.secretOf.get(spelling);
    if (secret !== undefined && !this.aliases.has(secret))
      this.aliases.set(secret, `masked-secret-${this.aliases.size + 1}`);
    return secret === undefined ? undefined : this.aliases.get(secret);
  }

  private withAliases(text: string): string {
    let renamed = text;
    for (const [host, name] of this.hosts) renamed = renamed.replace(new RegExp(`${escaped(host)}(?!\\d)`, 'g'), name);
    if (this.everywhere.size === 0) return renamed;
    return renamed
      .split(ALIAS)
      .map((part, index) => (index % 2 === 1 ? part : replaceSpans(part, this.find(part), ({ alias }) => alias)))
      .join('');
  }

  /** One pass, however many secrets there are: each row may have its own. */
  private find(text: string): { start: number; end: number; alias: string }[] {
    const found = [];
    for (let start = 0; start <= text.length - SHORTEST; start++) {
      const fits = (length: number): boolean =>
        this.everywhere.has(text.slice(start, start + length)) &&
        start + length <= text.length &&
        (length >= UNMISTAKABLE || !/[a-z\d]/i.test((text[start - 1] ?? '') + (text[start + length] ?? '')));
      const length = this.lengths.get(text.slice(start, start + SHORTEST))?.find(fits);
      if (length === undefined) continue;
      found.push({ start, end: start + length, alias: this.aliasOf(text.slice(start, start + length)) ?? MASK });
      start += length - 1;
    }
    return found;
  }

  private redact(text: string): string {
    return text
      .split(ALIAS)
      .map((part, index) => (index % 2 === 1 ? part : this.secrets.redact(part)))
      .join('');
  }
}
