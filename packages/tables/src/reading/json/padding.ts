import type { Bytes } from '@penstock/model';
import type { Context } from '../../context.ts';
import { sliceOf } from '../../staging/window.ts';
import { spoolRange } from '../spool.ts';

/** What servers put before JSON so that a browser cannot run it. */
const GUARD = /^\s*(?:\)\]\}',?|while ?\(1\);|for ?\(;;\);)/;
/** callback( of JSONP, also in the careful form that Express writes. */
const CALL = /^\s*(?:\/\*.*?\*\/\s*)?(?:typeof [\w$.]+ === 'function' && )?[a-z_$][\w$.]*\s*\((?=\s*[[{])/i;
const END_OF_CALL = /(?<=[\]}]\s*)\)[\s;]*$/;
const LOOKED_AT = 1024;

/** The JSON inside JSONP or behind a guard; undefined if there is neither. */
export async function withoutPadding(text: Bytes, context: Context): Promise<Bytes | undefined> {
  const head = sliceOf(text, 0, LOOKED_AT).toString('latin1');
  const guard = GUARD.exec(head)?.[0];
  if (guard) return spoolRange(text, guard.length, text.size, context);
  const call = CALL.exec(head)?.[0];
  const ending = call && END_OF_CALL.exec(sliceOf(text, Math.max(0, text.size - LOOKED_AT)).toString('latin1'))?.[0];
  return call && ending ? spoolRange(text, call.length, text.size - ending.length, context) : undefined;
}
