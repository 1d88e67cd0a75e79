// What a simulated tab is made of.
export { setSlip, useSlips } from '../../src/document/slips.ts';
export { currentDocument, edit, travel, useDocument } from '../../src/document/store.ts';
export { copyModel, openFromAddress, openLeftDraft, openModel, saveAgain } from '../../src/models/library.ts';
export { resolveConflict, useSaving } from '../../src/models/saving.ts';
export { useLeftDrafts } from '../../src/models/slots.ts';
