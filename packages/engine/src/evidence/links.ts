export interface Link {
  url: string;
  /** The server says that nothing lies there, as Sentry does. */
  isEmpty: boolean;
}

// Parsed here, since http-link-header takes the comma after a parameter without a value for part of its name.
const LINK = /<([^>]*)>((?:"(?:[^"\\]|\\.)*"|[^",<])*)/g;
const PARAMETER = /([^\s;=]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*)))?/g;

/** The link with `rel="next"` in a Link header. */
export function nextLinkIn(header: string | undefined): Link | undefined {
  if (!header || !/next/i.test(header)) return undefined;
  for (const [, url = '', text = ''] of header.matchAll(LINK)) {
    const parameters = [...text.matchAll(PARAMETER)];
    const words = (wanted: string): string[] => {
      const [, , quoted, bare] = parameters.find(([, name]) => name?.toLowerCase() === wanted) ?? [];
      return (quoted ?? bare ?? '').toLowerCase().split(/[\s']+/);
    };
    if (url.trim() && words('rel').includes('next'))
      return { url: url.trim(), isEmpty: words('results').includes('false') };
  }
  return undefined;
}
