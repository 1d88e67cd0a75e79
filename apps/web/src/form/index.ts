export { type ControlProps, editableFields, specOf } from '../schema/spec.ts';
export { type FieldProblem, ReferenceContext, type ReferenceScope } from './context.ts';
export { Field, Group } from './Field.tsx';
export { SpecForm } from './SpecForm.tsx';
