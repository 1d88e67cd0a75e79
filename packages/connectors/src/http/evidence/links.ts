export interface Link {
  url: string;
  /** The server says that nothing lies there, as Sentry does. */
  isEmpty: boolean;
}

// Parsed here, since the http-link-header package takes the comma after a parameter without a value for part of its name.
const LINK = /<([^>]*)>((?:"(?:[^"\\]|\\.)*"|[^",<])*)/g;
const PARAMETER = /([^\s;=]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*)))?/g;

/** The links of a Link header. `words` gives those of a parameter, in lower case. */
export function linksIn(header = ''): { url: string; words(parameter: string): string[] }[] {
  return [...header.matchAll(LINK)].map(([, url = '', text = '']) => ({
    url: url.trim(),
    words(wanted) {
      const [, , quoted, bare] = [...text.matchAll(PARAMETER)].find(([, name]) => name?.toLowerCase() === wanted) ?? [];
      return (quoted ?? bare ?? '').toLowerCase().split(/[\s']+/);
    },
  }));
}

/** The link with `rel="next"` in a Link header. */
export function nextLinkIn(header: string | undefined): Link | undefined {
  if (!header || !/next/i.test(header)) return undefined;
  const link = linksIn(header).find(({ url, words }) => url && words('rel').includes('next'));
  return link && { url: link.url, isEmpty: link.words('results').includes('false') };
}
