import { createHash } from 'node:crypto';
import { type Header, PenstockError } from '@penstock/model';
import { type Hop, planHop } from '../../hop.ts';
import type { AuthContext, Authenticator } from '../authenticator.ts';
import { canonicalHeaders, canonicalQuery, canonicalTarget, canonicalValue } from './canonical.ts';
import type { AwsAuth } from './definition.ts';

/** Those that a service insists on. A proxy may rewrite the others. */
const SIGNED_HEADERS = /^(host|content-(type|md5)|x-amz-.*)$/i;
const QUERY_LINE = 2;

export function aws(auth: AwsAuth, { secrets }: AuthContext): Authenticator {
  const sessionToken = auth.sessionToken?.trim();
  const token = sessionToken ? [{ name: 'X-Amz-Security-Token', value: sessionToken }] : [];
  // S3 quotes a request that it refuses twice: as text, and as hexadecimal bytes.
  if (sessionToken) secrets.add(Buffer.from(sessionToken).toString('hex').replace(/..\B/g, '$& '));
  return {
    async authorize(hop) {
      const target = canonicalTarget(hop.target, auth.service);
      const payloadHash = createHash('sha256')
        .update(hop.body?.bytes ?? '')
        .digest('hex');
      const headers = [
        { name: 'X-Amz-Date', value: new Date().toISOString().replace(/[:-]|\.\d+/g, '') },
        { name: 'X-Amz-Content-Sha256', value: payloadHash },
        ...token,
      ];
      const value = await sign({ ...hop, target }, headers, auth);
      secrets.addTemporary(value.slice(value.lastIndexOf('=') + 1));
      return { target, headers: [...headers, { name: 'Authorization', value }] };
    },
  };
}

/** By name in lower case, as they will be sent: the node's beat the `added`, which beat the connection's. */
function signedHeaders(hop: Hop, added: Header[]): Record<string, string> {
  const signed = new Map<string, string>();
  const own = new Set<string>();
  for (const { name, value, source } of planHop(hop)) {
    if (source === 'ignored' || !SIGNED_HEADERS.test(name)) continue;
    const key = name.toLowerCase();
    signed.set(key, signed.has(key) ? `${signed.get(key)},${canonicalValue(value)}` : canonicalValue(value));
    if (source === 'modeller') own.add(key);
  }
  for (const { name, value } of added) if (!own.has(name.toLowerCase())) signed.set(name.toLowerCase(), value);
  return Object.fromEntries(signed);
}

async function sign(hop: Hop, added: Header[], auth: AwsAuth): Promise<string> {
  const { default: aws4 } = await import('aws4');
  const { method, target } = hop;
  const { service, region } = auth;
  const headers = signedHeaders(hop, added);
  const signer = new aws4.RequestSigner(
    {
      method,
      service,
      region,
      host: target.host,
      path: target.pathname,
      headers,
      doNotModifyHeaders: true,
    },
    { accessKeyId: auth.accessKeyId.trim(), secretAccessKey: auth.secretAccessKey.trim() },
  );
  signer.datetime = String(signer.request.headers?.['x-amz-date']);
  signer.canonicalHeaders = () => canonicalHeaders(headers);
  try {
    // For S3, aws4 would sign only the first value of a repeated parameter.
    const canonical = signer.canonicalString().split('\n').with(QUERY_LINE, canonicalQuery(target.search)).join('\n');
    // Headers are sent as Latin-1, and aws4 would hash them as UTF-8.
    const hash = createHash('sha256').update(canonical, 'latin1').digest('hex');
    signer.stringToSign = () => ['AWS4-HMAC-SHA256', signer.datetime, signer.credentialString(), hash].join('\n');
  } catch (cause) {
    const message =
      'The path of the URL is not UTF-8, as the key of an S3 object must be. Write a percent sign as %25.';
    throw cause instanceof URIError ? new PenstockError(message, { field: 'url' }) : cause;
  }
  return signer.authHeader();
}
