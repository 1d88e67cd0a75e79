import { isCredential, type Known, MASK } from './rule.ts';
import { type Piece, piecesOf, replaceSpans, USERINFO, unspelled } from './text.ts';
import { tokensIn } from './values.ts';

export const PATH = 'path';

/** Services whose URL ends in, or holds, the secret itself. */
const WEBHOOK =
  /(?<=\/\/hooks\.slack\.com\/services\/\w+\/\w+\/|\/\/discord(?:app)?\.com\/api\/webhooks\/\d+\/|\/\/api\.telegram\.org\/bot)[^/]+/;

type Judge = (name: string, value: string) => boolean;

/** The user and password, the path's segments and the parameters of a URL or its template, in order. */
export function piecesOfUrl(url: string, known?: Known, judge?: Judge): Piece[] {
  const isOne: Judge = judge ?? ((name, value) => isCredential(name, value, known));
  const pieces: Piece[] = [];
  const add = (name: string, start: number, text: string, credential: boolean): void => {
    pieces.push({ name, start, end: start + text.length, spelling: 'url', credential });
  };
  const [base = ''] = url.split(/[?#]/, 1);
  const [origin = '', scheme = '', user] = /^(\s*[a-z]+:\/\/)(?:([^/]*)@)?[^/]*/i.exec(base) ?? [];
  if (user) add(USERINFO, scheme.length, user, true);
  const hook = WEBHOOK.exec(base);
  for (const { 0: segment, index } of base.slice(origin.length).matchAll(/[^/;]+/g)) {
    const start = origin.length + index;
    const [, name = '', value = ''] = /^([^=]+)=(.+)$/.exec(segment) ?? [];
    if (hook && hook.index + hook[0].length === start + segment.length) add(PATH, hook.index, hook[0], true);
    else if (name && isOne(name, value)) add(name, start + name.length + 1, value, true);
    else add(PATH, start, segment, tokensIn(segment).length > 0);
  }
  for (const { 1: written = '', 2: value = '', index } of url.slice(base.length).matchAll(/([^?&#=]*)=([^&#]*)/g)) {
    const start = base.length + index + written.length + 1;
    const name = unspelled(written, 'url');
    const plain = unspelled(value, 'url');
    // A value may be a URL or JSON with a credential of its own, which cannot be cut out once it is escaped.
    const holdsOne = () => piecesOf(plain, { inner: true, judge: isOne }).some(({ credential }) => credential);
    add(name, start, value, isOne(name, plain) || holdsOne());
  }
  return pieces;
}

/** A URL that is no template, with every credential in it masked. */
export function maskUrl(url: string, judge?: Judge): string {
  const credentials = piecesOfUrl(url, undefined, judge).filter(
    ({ credential, start, end }) => credential && end > start,
  );
  return replaceSpans(url, credentials, () => MASK);
}
