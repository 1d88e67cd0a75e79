/** How far a name says that its value is a credential. With `maybe`, the value decides. */
export type Suspicion = 'always' | 'maybe' | 'no';

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const WHOLE_NAME = anyOf('key token pass pw auth authentication (?:set)?cookie jwt bearer credentials? sig');
const KEY_OF = anyOf('api access auth app application private secret client consumer subscription license developer');
const TOKEN_OF = anyOf('api access auth app private secret refresh bearer session security user [cx]srf jwt');
const PASS_OF = anyOf('api auth db user admin login account smtp ftp proxy');
const ENDING = anyOf('password passwd pwd passphrase passcode secret authorization');
const ALWAYS = new RegExp(
  `^x?(?:${WHOLE_NAME}|idtoken)$|(?:${ENDING}|${KEY_OF}key|${TOKEN_OF}token|${PASS_OF}pass)\\d?$`,
);

const WORD = anyOf('pass pw o?auth authori[sz]ation authentication cookie jwt bearer credentials? sig signature sid');
const MAYBE = new RegExp(
  ` ${WORD} |(?:key|tokens?|secrets?|pwd|${KEY_OF} ?keys) |passw|session|sessid|[cx]srf|^ app ?id $`,
);

// These hold a place in a listing or tell requests apart. They look random and open no door.
const PLACE = anyOf('page paging pagination next continuation resumption sync skip delta cursor start end');
const NEVER = new RegExp(` (?:${PLACE}|sort|partition|row|dedup\\w*) ?(?:key|tokens?) $|idempoten`);

const SWITCH = new RegExp(`^ ${anyOf('is has include show with use require force')} `);

const REMEMBERED_NAMES = 2000;
const remembered = new Map<string, Suspicion>();

function judge(name: string): Suspicion {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ').toLowerCase();
  const words = ` ${(spaced.match(/[a-z]+/g) ?? []).join(' ')} `;
  if (NEVER.test(words)) return 'no';
  if (ALWAYS.test(spaced.replace(/[^a-z\d]/g, ''))) return SWITCH.test(words) ? 'maybe' : 'always';
  return MAYBE.test(words) ? 'maybe' : 'no';
}

export function suspicionOf(name: string): Suspicion {
  let suspicion = remembered.get(name);
  if (suspicion === undefined) {
    suspicion = judge(name);
    // Every request asks about the same few names.
    if (remembered.size < REMEMBERED_NAMES) remembered.set(name, suspicion);
  }
  return suspicion;
}
