import { LIMITS, maskUrl, shorten } from '@penstock/model';
import { Cookies } from '../auth/cookies.ts';
import { Fault } from '../failure.ts';
import { type Call, type Hop, type HopReply, onlyAccept, type Send } from '../hop.ts';
import { shownUrl } from '../secrets/shown.ts';
import { parseTarget, resolveLink, type Target, urlOf } from '../target.ts';

const REDIRECTS = [301, 302, 303, 307, 308];

/** Follows redirects, without ever dropping a body or taking credentials to another origin. */
export function redirected(next: Send): Send {
  return async (first, call) => {
    let hop = first;
    let jars: Map<string, Cookies> | undefined;
    for (let followed = 0; ; followed++) {
      call.current = hop;
      const answer = await next(hop, call);
      const { status, headers } = answer;
      if (!REDIRECTS.includes(status) || !headers.location || call.options.accepts?.(status)) return answer;
      // Many servers answer 302 where they mean 303: done, see there.
      const carriedOut = !hop.idempotent && (status === 302 || status === 303);
      call.tookEffect ||= carriedOut;
      if (followed === LIMITS.redirects) {
        throw new Fault(`failed: it was redirected more than ${LIMITS.redirects} times, which looks like a loop`, {
          reply: answer,
          field: 'url',
        });
      }
      if (answer.cookies.length > 0) {
        jars ??= new Map();
        const jar = jars.get(hop.target.origin) ?? (await Cookies.load(undefined, call.secrets));
        jars.set(hop.target.origin, jar);
        jar.keep(hop.target, answer.cookies);
      }
      const following = nextHop(hop, answer, call);
      following.cookies = jars?.get(following.target.origin)?.headersFor(following.target)[0]?.value;
      if (carriedOut) call.start = following;
      hop = following;
    }
  };
}

function locationOf(hop: Hop, reply: HopReply): Target {
  const location = reply.headers.location ?? '';
  try {
    return { ...parseTarget(resolveLink(location, urlOf(hop.target))), fragment: hop.target.fragment };
  } catch {
    const message = `answered ${reply.status}, a redirect to "${shorten(maskUrl(location))}", which is not an http or https URL`;
    throw new Fault(message, { reply, field: 'url' });
  }
}

function nextHop(hop: Hop, reply: HopReply, call: Call): Hop {
  const { status } = reply;
  const target = locationOf(hop, reply);
  const leaves = target.origin !== hop.target.origin;
  const crossOrigin = hop.crossOrigin || leaves;
  const moved = {
    ...hop,
    target,
    crossOrigin,
    from: hop.target,
    headers: crossOrigin ? onlyAccept(hop.headers) : hop.headers,
  };
  if (status === 303) {
    const headers = moved.headers.filter(({ name }) => !/^content-/i.test(name));
    return { ...moved, method: hop.method === 'HEAD' ? 'HEAD' : 'GET', headers, body: undefined, idempotent: true };
  }
  if (hop.body && (status < 307 || leaves)) {
    const harm = status < 307 ? 'drop the body' : 'send the body to another origin';
    throw new Fault(
      `answered ${status}, a redirect to ${shownUrl(target, call.secrets)}. Following it would ${harm}; if that address is right, use it as the URL`,
      { reply, field: 'url' },
    );
  }
  return moved;
}
