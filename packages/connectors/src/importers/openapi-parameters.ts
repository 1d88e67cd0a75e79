import { type Json, type JsonObject, textOf } from '@penstock/model';
import { type ApiDescription, isScalar, listOf, stringOf } from './openapi-document.ts';

export interface Parameter {
  /** In a JSON body, a dotted path. */
  name: string;
  /** As OpenAPI's `in`, or `json` for a property of a JSON body. */
  place: string;
  required: boolean;
  schema: JsonObject;
  description: string;
  /** Its default, or else an example. */
  sample: Json | undefined;
}

/** The objects of a body that may hold its paging. Others choose rows, and a `page` there is about something else. */
const PAGING_OBJECT = /^(?:pag\w*|options|params|variables|meta)$/i;

export function parameterOf(api: ApiDescription, name: string, place: string, written: JsonObject): Parameter {
  // Swagger 2 writes the schema's fields on the parameter itself.
  const schema = api.schema(written.schema ?? written);
  const [named] = Object.values(api.object(written.examples));
  const examples = [written.example, api.object(named).value, schema.example, listOf(schema.examples)[0]];
  const sample = [schema.default, ...examples, listOf(schema.enum)[0]]
    .map((value) => (Array.isArray(value) ? value.filter(isScalar).map(textOf).join(',') : value))
    .find(isScalar);
  const description = stringOf(written.description ?? schema.description);
  return { name, place, required: written.required === true, schema, description, sample };
}

/** The properties of a request's body that paging could set. */
export function bodyParameters(api: ApiDescription, body: { type: string; schema: JsonObject }): Parameter[] {
  const place = body.type.includes('urlencoded') ? 'formData' : 'json';
  return api.properties(body.schema).flatMap(([name, schema]) => {
    const inner = PAGING_OBJECT.test(name) ? api.properties(schema) : [];
    return inner.length > 0
      ? inner.map(([key, child]) => parameterOf(api, `${name}.${key}`, place, { schema: child }))
      : [parameterOf(api, name, place, { schema })];
  });
}
