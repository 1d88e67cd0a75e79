import { type Reply, resolveLink } from '@penstock/http';
import { linksIn } from '../evidence/links.ts';

const HTML = /^(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*<(?:!doctype html|html|head|body)\b/is;
const DATA_TYPE = /json|csv/;
const HREF = String.raw`\shref=["']([^"'#][^"']*)`;
/** The surest first. `»` is left out, as it often leads to the last page. Runs read these as JSONata. */
const NEXT_LINKS = [
  String.raw`<(?:a|link)(?=[^>]*\s(?:rel|aria-label|title)=["']?next\b)[^>]*${HREF}`,
  String.raw`<a(?=\s)[^>]*${HREF}[^>]*>(?:\s|<[^a>][^a>][^>]*>|<[bi]>)*(?:next\b|older\b|›|&rsaquo;)`,
];

export const isWebPage = (start: string, contentType = ''): boolean =>
  HTML.test(start) || (/html/.test(contentType) && /^<(?:div|p|h[1-6]|table|meta|script|title|span|a)\b/i.test(start));

/** Its table, if it has one, only lays out the form. */
export const isSignIn = (html: string): boolean => /<input[^>]*\stype=["']?password/i.test(html);

export const countTables = (html: string): number => html.match(/<table\b/gi)?.length ?? 0;

/** Where a page says that it can be had as data: the same address with an extension or another query. */
export function alternateOf({ headers, url }: Pick<Reply, 'headers' | 'url'>, html: string): string | undefined {
  const attribute = (tag: string, name: string): string | undefined =>
    new RegExp(`\\s${name}=["']([^"']*)`, 'i').exec(tag)?.[1]?.replaceAll('&amp;', '&');
  const inPage = (html.match(/<link\s[^>]*>/gi) ?? []).map((tag) => ({
    rel: attribute(tag, 'rel'),
    type: attribute(tag, 'type'),
    uri: attribute(tag, 'href') ?? '',
  }));
  const inHeader = linksIn(headers.link).map(({ url: uri, words }) => ({
    rel: words('rel')[0],
    type: words('type')[0],
    uri,
  }));
  const bare = (address: URL): string => address.origin + address.pathname.replace(/(?:\.\w+|\/)$/, '');
  return [...inPage, ...inHeader]
    .filter(({ rel, type, uri }) => rel === 'alternate' && DATA_TYPE.test(type ?? '') && URL.canParse(uri, url))
    .map(({ uri }) => resolveLink(uri, url))
    .find((link) => bare(new URL(link)) === bare(new URL(url)));
}

/** JSONata for the page's link to the next one, if it has such a link. */
export function nextLinkExpression(html: string): string | undefined {
  const pattern = NEXT_LINKS.find((source) => new RegExp(source, 'i').test(html));
  return pattern && `$replace($match(text, /${pattern}/i)[0].groups[0], "&amp;", "&")`;
}
