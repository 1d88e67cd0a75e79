// What an editor of steps needs.
export { type Condition, TESTS, type Test, takesValue } from './conditions.ts';
export { followRenames, moveStep, type StepDraft, spliceStep } from './editing.ts';
export type { Rule } from './steps/check.ts';
export { MEASURES } from './steps/summaries.ts';
export * from './steps.ts';
