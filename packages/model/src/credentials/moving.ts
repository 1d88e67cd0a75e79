import { isJsonObject, type JsonObject } from '../json.ts';
import { formatReference, isReference, parseTemplate } from '../references.ts';
import { type RequestParts, replaceSlots, type Slot } from './slots.ts';
import { type Spelling, USERINFO, unspelled } from './text.ts';
import { PATH } from './url.ts';
import { percentDecoded, schemeOf } from './values.ts';

type Secrets = Record<string, string>;

/** The name under which `secrets` has the value. It is added if it is not there. */
export function keepSecret(secrets: Secrets, wanted: string, value: string): string {
  const stem =
    wanted
      .replace(/^x-/i, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('_') ?? 'token';
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}_${number}`;
    if (!Object.hasOwn(secrets, name)) secrets[name] = value;
    if (secrets[name] === value) return name;
  }
}

/** How a run will escape a reference in a text body, which a secret must be stored without. */
function spellingOfText({ headers }: RequestParts): Spelling {
  const rows: JsonObject[] = Array.isArray(headers) ? headers.filter(isJsonObject) : [];
  const type = String(rows.find(({ name }) => /^content-type$/i.test(String(name)))?.value).split(';', 1)[0] ?? '';
  if (/[/+]xml\s*$|\/html/i.test(type)) return 'xml';
  return /json/i.test(type) ? 'json' : /urlencoded/i.test(type) ? 'url' : 'plain';
}

function storedForm(text: string, { path, name, spelling }: Slot, request: RequestParts): string {
  if (path[0] === 'url') return name === PATH || name === USERINFO ? percentDecoded(text) : unspelled(text, 'url');
  if (path[0] !== 'body' || path[1] !== 'text') return text;
  const escaped = spellingOfText(request);
  // What stands in CDATA is not escaped.
  return escaped === 'xml' && spelling === 'plain' ? text : unspelled(text, escaped);
}

/** A secret is text, so a number in JSON would be sent as another value. */
export const isMovable = ({ number }: Slot): boolean => !number;

/**
 * The request with `$secrets` references in the slots, which sends what it sent before, and the secrets that it reads
 * beside those `held` already.
 */
export function moveToSecrets<T extends RequestParts>(
  request: T,
  slots: readonly Slot[],
  held: Secrets = {},
): { request: T; secrets: Secrets } {
  const secrets = { ...held };
  const moved = replaceSlots(request, slots.filter(isMovable), (slot) => {
    const refer = (template: string, name: string): string =>
      parseTemplate(template)
        .map((part) => {
          if (isReference(part)) return formatReference(part, 'x');
          const attribute = keepSecret(secrets, name, storedForm(part, slot, request));
          return formatReference({ source: 'secrets', attribute }, slot.whole && template === part ? '' : 'x');
        })
        .join('');
    if (slot.name === USERINFO) {
      const [user = '', ...password] = slot.value.split(':');
      return [refer(user, 'user'), ...(password.length > 0 ? [refer(password.join(':'), 'password')] : [])].join(':');
    }
    const scheme = schemeOf(slot.value);
    const isToken = slot.name === PATH || /^authorization$/i.test(slot.name);
    return scheme + refer(slot.value.slice(scheme.length), isToken ? 'token' : slot.name);
  });
  return { request: moved, secrets };
}
