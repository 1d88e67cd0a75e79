export * from './credentials/document.ts';
export * from './credentials/moving.ts';
export { suspicionOf } from './credentials/names.ts';
export * from './credentials/rule.ts';
export { type RequestParts, replaceSlots, type Slot, slotsOfRequest, withoutCredentials } from './credentials/slots.ts';
export { maskText, piecesOf, replaceSpans, USERINFO, unspelled } from './credentials/text.ts';
export { leaveOut } from './credentials/unfilled.ts';
export { maskUrl, PATH, piecesOfUrl } from './credentials/url.ts';
export { looksLikeToken, percentDecoded, schemeOf, tokensIn } from './credentials/values.ts';

const CREDENTIAL_NAME = /^(proxy-)?authorization$|^cookie$|key|token|secret|password/i;
const HARMLESS_PARAMETER =
  /keyword|tokens$|(page|paging|pagination|next|continuation|sync|skip|delta|cursor|start|end|sort|order|partition|row|project|issue|space)[-_.]?(key|token)/i;

/** @deprecated Use `isCredential`. */
export const isCredentialHeader = (name: string): boolean => CREDENTIAL_NAME.test(name);
/** @deprecated Use `isCredential`. */
export const isCredentialParameter = (name: string): boolean =>
  (CREDENTIAL_NAME.test(name) || /(^|[-_])sig(nature)?$/i.test(name)) && !HARMLESS_PARAMETER.test(name);
