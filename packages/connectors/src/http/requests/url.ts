import {
  encodeComponent,
  formatReference,
  isReference,
  PenstockError,
  parseTemplate,
  type Reference,
  type Resolve,
  requiredText,
} from '@penstock/model';

/** A value that starts the URL is not encoded. One that is only a path must still stay under the connection's. */
function checkLeadingValue(reference: Reference, value: string): void {
  const strays = !/^https?:\/\//i.test(value) && /#|^[^?]*(^|[\\/])(\.|%2e){1,2}([\\/?]|$)/i.test(value);
  if (value !== '' && !strays) return;
  const written = formatReference(reference);
  const remedy =
    value === '' ? 'Filter out such rows with a SQL node.' : `If it is an id, write /${written}, which encodes it.`;
  throw new PenstockError(`${written} is "${value}", which would reach another resource. ${remedy}`, { field: 'url' });
}

export function fillUrl(template: string, resolve: Resolve, mayEndEmpty?: (reference: Reference) => boolean): string {
  const placed: { reference: Reference; at: number }[] = [];
  let url = '';
  for (const [index, part] of parseTemplate(template).entries()) {
    if (!isReference(part)) {
      url += part;
    } else if (index === 0) {
      url = requiredText(part, resolve, 'url', 'URL').trim();
      checkLeadingValue(part, url);
    } else {
      placed.push({ reference: part, at: url.length });
      url += encodeComponent(requiredText(part, resolve, 'url', 'URL'));
    }
  }
  const [path = ''] = url.split(/[?#]/, 1);
  for (const { reference, at } of placed.filter(({ at }) => at <= path.length)) {
    const [segment = ''] = path.slice(path.lastIndexOf('/', at - 1) + 1).split('/', 1);
    if (!/^(\.|%2e){0,2}$/i.test(segment)) continue;
    if (segment === '' && at === path.length && mayEndEmpty?.(reference)) continue;
    throw new PenstockError(
      `${formatReference(reference)} makes the path segment "${segment}", which would reach another resource. Filter out or fix such rows with a SQL node.`,
      { field: 'url' },
    );
  }
  return url;
}
