import { isCredential, type Known, MASK } from './rule.ts';
import { percentDecoded, type Span, tokensIn } from './values.ts';

/** How a value is escaped where it stands. */
export type Spelling = 'plain' | 'url' | 'json' | 'xml';

/** A value inside a longer text. */
export interface Piece extends Span {
  /** Empty for one that is known by its value alone. */
  name: string;
  spelling: Spelling;
  credential: boolean;
  /** It is a number in JSON. */
  number?: boolean;
}

export const USERINFO = 'user and password';

const NAME = String.raw`(?<![\w.$%\[\]-])([\w$][\w.%\[\]-]{0,79})`;
const TAG = String.raw`<(?:[\w.-]+:)?([\w.-]+)(?:\s[^<>]*)?(?<!/)>`;
const NAMED_TAG = String.raw`<[\w:.-]+\s[^<>]{0,200}?\b(?:name|key)=["']([^"'<>]+)["']`;
const REFERENCE = String.raw`\$\{[^{}]+\}|\$\w+\.\w+`;

/**
 * Each finds a name and its value. Of two that overlap, a credential wins, and then the earlier form. Most texts lack
 * most forms' sign, which is far quicker to look for.
 */
const FORMS = (
  [
    [String.raw`(?<=\w://)()([^\s/?#"'<>]+)@`, 'url', /:\/\//],
    [String.raw`; name="([^"\r\n]+)"[^\r\n]{0,300}\r\n(?:[^\r\n]+\r\n){0,3}\r\n([^\r\n]+)`, 'plain', /; name="/],
    [String.raw`"([^"\\\n]{1,80})"\s*:\s*"((?:[^"\\]|\\.)+)`, 'json', /"/],
    [String.raw`\\"([^"\\\n]{1,80})\\"\s*:\s*\\"([^"\\]+)`, 'json', /\\"/],
    [String.raw`"([^"\\\n]{1,80})"\s*:\s*(\d+|${REFERENCE})`, 'json', /"/],
    [String.raw`${TAG}\s*<!\[CDATA\[([^]{1,4096}?)\]\]>`, 'plain', /</],
    [String.raw`<name>([^<>]+)</name>\s*<value>\s*(?:<string>)?([^<>]+)<`, 'xml', /</],
    [String.raw`${NAMED_TAG}[^<>]{0,200}?\bvalue=["']([^"'<>]+)`, 'xml', /</],
    [`${NAMED_TAG}[^<>]{0,200}(?<!/)>([^<]+)</`, 'xml', /</],
    [`${TAG}([^<]+)</`, 'xml', /</],
    [String.raw`${NAME}\s?=\s?"([^"]+)"`, 'xml', /=/],
    [String.raw`${NAME}'?\s?[:=]\s?'([^']+)'`, 'plain', /'/],
    [String.raw`${NAME}: ?"((?:[^"\\]|\\.)+)"`, 'json', /[^"]: ?"/],
    [String.raw`${NAME}: ?\\"([^"\\]+)\\"`, 'json', /\\"/],
    [String.raw`(?<=^|&)${NAME}=([^\s&"<>]+)(?=&|$)`, 'url', /=/],
    [String.raw`${NAME}=((?:${REFERENCE}|[^\s&;,"'<>?#\\])+)`, 'url', /=/],
    [
      String.raw`^[ \t]*([\w.-]{1,80})(?::| =)[ \t]+((?:(?:Bearer|Basic) )?(?:${REFERENCE}|[^\s$"'{\[(]\S*))[ \t]*\r?$`,
      'plain',
      /(?::| =)[ \t]/,
    ],
  ] satisfies [string, Spelling, RegExp][]
).map(([source, spelling, sign]) => ({
  search: new RegExp(source, 'gm'),
  // Finding where the groups lie costs several times the search, and few matches need it.
  locate: new RegExp(source, 'dym'),
  spelling,
  sign,
}));

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** The value that a text stands for. */
export function unspelled(text: string, spelling: Spelling): string {
  if (spelling === 'url') return percentDecoded(text.replaceAll('+', ' '));
  if (spelling === 'xml') {
    return text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w+));/gi, (whole, code?: string, name = '') =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? whole),
    );
  }
  return spelling === 'json' && text.includes('\\')
    ? text.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (one) => JSON.parse(`"${one}"`))
    : text;
}

/** Beside one of these, `key` names a field, as in `{"key": "colour", "value": "red"}`. */
export const BESIDE_A_FIELD = /\b(?:values?|operator|op|direction|order|namespace)\b/i;
/** Words that search terms and prose use too, as in `key=PROJ-1`. Inside another value they need a telling value. */
const EVERYDAY = /^(?:key|token|pass|auth|sig|cookie)$/i;

/** A name that leaves the decision to its value. */
export const weakened = (name: string): string => `some ${name}`;

interface Scan {
  known?: Known | undefined;
  /** The text is a value, not a whole body. */
  inner?: boolean;
  judge?: (name: string, value: string) => boolean;
  onlyCredentials?: boolean;
}

/** The named values and the tokens of a text in any format, in order and without overlaps. */
export function piecesOf(text: string, scan: Scan = {}): Piece[] {
  const { known, inner, onlyCredentials, judge = (name, value) => isCredential(name, value, known) } = scan;
  const found: Piece[] = [];
  for (const [form, { search, locate, spelling, sign }] of /[=:>]/.test(text) ? FORMS.entries() : []) {
    if (!sign.test(text)) continue;
    for (const { 1: written = '', 2: value = '', index } of text.matchAll(search)) {
      if (value.trim() === '') continue;
      const name = form === 0 ? USERINFO : percentDecoded(written);
      const isEveryday = EVERYDAY.test(name);
      if (onlyCredentials && !isEveryday && !judge(name, unspelled(value, spelling))) continue;
      locate.lastIndex = index;
      const [start = 0, end = 0] = locate.exec(text)?.indices?.[2] ?? [];
      const isWeak =
        isEveryday &&
        !/[?&]/.test(text[index - 1] ?? '') &&
        (inner || (/^key$/i.test(name) && BESIDE_A_FIELD.test(text.slice(end, end + 24))));
      const credential = judge(isWeak ? weakened(name) : name, unspelled(value, spelling));
      if (onlyCredentials && !credential) continue;
      const number = spelling === 'json' && text[start - 1] !== '"' && /^\d/.test(value);
      found.push({ start, end, name, spelling, credential, number });
    }
  }
  for (const span of tokensIn(text)) found.push({ ...span, name: '', spelling: 'plain', credential: true });
  if (found.length <= 1) return found;
  const taken = new Uint8Array(text.length);
  const free = ({ start, end }: Span): boolean =>
    !taken.subarray(start, end).includes(1) && !!taken.fill(1, start, end);
  const credentials = found.filter(({ credential }) => credential).filter(free);
  return [...credentials, ...found.filter(({ credential }) => !credential).filter(free)].sort(
    (a, b) => a.start - b.start,
  );
}

/** `spans` are in order and do not overlap. */
export function replaceSpans<S extends Span>(text: string, spans: readonly S[], replace: (span: S) => string): string {
  let result = '';
  let copied = 0;
  for (const span of spans) {
    result += text.slice(copied, span.start) + replace(span);
    copied = span.end;
  }
  return result + text.slice(copied);
}

/** Any text, such as a header of a reply or a body, with the credentials in it masked. */
export function maskText(text: string, scan: Scan = {}): string {
  return replaceSpans(text, piecesOf(text, { ...scan, onlyCredentials: true }), () => MASK);
}
