import { InvalidError } from '@penstock/model';

export interface CurlOption {
  /** The long name without its dashes. A bare argument is a `url`. */
  name: string;
  value: string;
}

const names = (list: string): Set<string> => new Set(list.split(/\s+/));

const SHORT_NAMES = new Map(
  `X:request H:header d:data G:get I:head u:user b:cookie A:user-agent e:referer F:form x:proxy k:insecure L:location
  s:silent S:show-error v:verbose i:include f:fail g:globoff o:output O:remote-name J:remote-header-name w:write-out
  m:max-time D:dump-header c:cookie-jar N:no-buffer #:progress-bar 4:ipv4 6:ipv6 0:http1.0 q:disable R:remote-time
  r:range z:time-cond C:continue-at T:upload-file K:config E:cert n:netrc U:proxy-user`
    .split(/\s+/)
    .map((pair) => [pair.charAt(0), pair.slice(2)]),
);

const FLAGS = names('get head insecure globoff');
const WITH_VALUE = names(`url request header data data-raw data-ascii data-binary data-urlencode json url-query form
  form-string user oauth2-bearer cookie user-agent referer proxy`);

// These change what curl prints or how it waits, or ask for a part of the reply.
const IDLE_FLAGS = names(`location location-trusted silent show-error verbose include show-headers fail fail-with-body
  remote-name remote-header-name remote-time no-buffer progress-bar no-progress-meter ipv4 ipv6 http1.0 http1.1
  http2 http2-prior-knowledge http3 compressed disable basic path-as-is no-keepalive tlsv1 tlsv1.2 tlsv1.3 ssl-no-revoke
  retry-all-errors retry-connrefused create-dirs tcp-nodelay post301 post302`);
const IDLE_WITH_VALUE = names(`output output-dir write-out max-time connect-timeout dump-header cookie-jar retry
  retry-delay retry-max-time max-redirs limit-rate trace trace-ascii stderr range time-cond continue-at proto`);

const REMEDIES: [Set<string>, string][] = [
  [names('upload-file config'), 'It reads a file, which a pasted command cannot do. Paste what the file holds.'],
  [names('cert key cacert capath'), 'Put the certificate in a connection (cert, key, ca), and detect with that.'],
  [names('netrc netrc-file'), 'Give the user and password with -u.'],
  [names('proxy-user'), "Write the user and password into the proxy's URL."],
  [
    names('digest aws-sigv4'),
    'Put that authentication in a connection (auth type digest or aws), and detect with that.',
  ],
  [names('ntlm negotiate anyauth'), 'Penstock does not have this kind of authentication.'],
];

function refusal(written: string, name: string): InvalidError {
  const remedy = REMEDIES.find(([options]) => options.has(name))?.[1];
  return new InvalidError(
    `The curl option ${written} cannot be imported. ${remedy ?? 'It may change the request; remove it if it does not.'}`,
  );
}

/** The options that shape the request, in order. */
export function curlOptions(words: string[]): CurlOption[] {
  const options: CurlOption[] = [];
  const rest = words.toReversed();
  /** Tells whether the option used up what was joined to it. */
  const take = (written: string, name: string, joined: string | undefined): boolean => {
    if (FLAGS.has(name)) options.push({ name, value: '' });
    if (FLAGS.has(name) || IDLE_FLAGS.has(name)) return false;
    if (!WITH_VALUE.has(name) && !IDLE_WITH_VALUE.has(name)) throw refusal(written, name);
    const value = joined ?? rest.pop();
    if (value === undefined)
      throw new InvalidError(`The curl option ${written} has no value. Paste the whole command.`);
    if (WITH_VALUE.has(name)) options.push({ name, value });
    return true;
  };
  for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
    const [, long, joined] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (long) {
      take(`--${long}`, long, joined);
    } else if (!word.startsWith('-')) {
      options.push({ name: 'url', value: word });
    } else if (word !== '--') {
      for (let at = 1; at < word.length; at++) {
        const letter = word.charAt(at);
        if (take(`-${letter}`, SHORT_NAMES.get(letter) ?? '', word.slice(at + 1) || undefined)) break;
      }
    }
  }
  return options;
}
