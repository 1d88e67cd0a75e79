export * from './credentials/document.ts';
export * from './credentials/moving.ts';
export { suspicionOf } from './credentials/names.ts';
export * from './credentials/rule.ts';
export { type RequestParts, replaceSlots, type Slot, slotsOfRequest, withoutCredentials } from './credentials/slots.ts';
export { maskText, piecesOf, replaceSpans, USERINFO, unspelled } from './credentials/text.ts';
export { leaveOut } from './credentials/unfilled.ts';
export { maskUrl, PATH } from './credentials/url.ts';
export { looksLikeToken, percentDecoded, schemeOf, tokensIn } from './credentials/values.ts';
