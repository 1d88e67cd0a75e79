import { isReference, parseTemplate } from '../references.ts';

export function urlProblem(url: string, hasConnection: boolean): string | undefined {
  const parts = parseTemplate(url.trim());
  const [first = ''] = parts;
  if (isReference(first)) return undefined;
  if (hasConnection && !/^[a-z][a-z\d+.-]*:\/\//i.test(first)) return undefined;
  if (first === '') return 'Give the URL to request, starting with http:// or https://.';
  if (!/^https?:\/\//i.test(first))
    return 'The URL must start with http:// or https://, or the node needs a connection.';
  return parts.length > 1 || URL.canParse(first) ? undefined : 'This is not a URL. Check its host and port.';
}
