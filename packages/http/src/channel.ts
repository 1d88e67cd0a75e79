import { setMaxListeners } from 'node:events';
import type { Credentials } from './auth/credentials.ts';
import { type Call, firstHop, type Hop, planHop, type Send } from './hop.ts';
import { paced } from './policies/pacing.ts';
import type { RateLimiter } from './policies/rate-limit.ts';
import { redirected } from './policies/redirects.ts';
import { sendWithRetries } from './policies/retries.ts';
import type { Secrets } from './secrets/secrets.ts';
import { noteCredentials, shownHeader, shownUrl } from './secrets/shown.ts';
import { urlOf } from './target.ts';
import type { Channel, HttpRequest, Policy, Trace } from './types.ts';
import type { Network } from './wire/network.ts';
import { transfer } from './wire/transfer.ts';

interface ChannelParts {
  network: Network;
  secrets: Secrets;
  credentials?: Credentials;
  limiters?: RateLimiter[];
}

/** Puts the policies round the wire. From the outside in: retries, redirects, pacing, credentials. */
export function openChannel({ network, secrets, credentials, limiters = [] }: ChannelParts, policy: Policy): Channel {
  const onWire: Send = async (hop, call) => {
    const { method, target, idempotent, crossOrigin, from } = hop;
    const { signal, beforeSend, onHop } = call.options;
    const headers = planHop(hop).filter(({ source }) => source !== 'ignored');
    const fromPublic = from !== undefined && (await network.isPublic(from));
    if (call.current === call.start || !idempotent) await beforeSend?.();
    const pool = await network.poolFor(target, crossOrigin);
    onHop?.();
    const onSent = (): void => call.onSent?.();
    const outgoing = { method, target, headers, body: hop.body?.bytes, idempotent, fromPublic, signal, onSent };
    const { status, headers: replyHeaders, cookies, bytes } = await transfer(pool, outgoing, policy);
    return {
      status,
      headers: replyHeaders,
      cookies,
      bytes,
      url: urlOf(call.current.target) + target.fragment,
      crossOrigin,
    };
  };
  const send = redirected(paced(credentials ? credentials.wrap(onWire) : onWire, limiters));

  function begin(request: HttpRequest, idempotent = policy.idempotent): { hop: Hop; trace: Trace } {
    const hop = firstHop(request, idempotent);
    noteCredentials(hop, secrets);
    const described = credentials?.describe(hop) ?? hop;
    const headers = planHop(described).map((header) => shownHeader(header, secrets));
    const url = shownUrl(described.target, secrets);
    const startedAt = new Date().toISOString();
    return { hop, trace: { method: hop.method, url, headers, startedAt, milliseconds: 0, retries: [] } };
  }

  return {
    describe: (request) => begin(request).trace,
    async send(request, options = {}) {
      const started = performance.now();
      const { hop, trace } = begin(request, options.idempotent);
      // Each request in flight listens to it, and Node takes more than ten listeners for a leak.
      if (options.signal) setMaxListeners(0, options.signal);
      const call: Call = {
        policy,
        options,
        secrets,
        trace,
        first: hop,
        start: hop,
        current: hop,
        tookEffect: false,
        mayHaveActed: false,
        renewals: [],
      };
      try {
        return { reply: await sendWithRetries(send, call), trace };
      } finally {
        trace.milliseconds = Math.round(performance.now() - started);
      }
    },
  };
}
