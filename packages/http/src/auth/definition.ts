import { type Auth, field, type Header, headerNameProblem, headerValueProblem, type Report } from '@penstock/model';
import * as z from 'zod';

/** All that validation and the editor know about an auth scheme. It runs in the browser too. */
export interface AuthDefinition<Settings extends Auth = Auth> {
  type: string;
  schema: z.ZodObject;
  /** It gets a token or cookies before its first request, which proves the credentials. */
  signsIn?: boolean;
  /** The headers that it sends, with `secret` in place of what must not be shown or is not known yet. */
  describe(auth: Settings, secret: string): Header[];
  /** What the schema cannot say. Paths start at the auth. */
  check?(auth: Settings, report: Report): void;
}

export type AuthOf<Fields extends z.ZodRawShape> = Auth & z.output<z.ZodObject<Fields>>;

export function defineAuth<Fields extends z.ZodRawShape>({
  title,
  description,
  fields,
  ...definition
}: Omit<AuthDefinition<NoInfer<AuthOf<Fields>>>, 'schema'> & {
  title: string;
  description: string;
  fields: Fields;
}): AuthDefinition {
  const schema = z.strictObject({ type: z.literal(definition.type), ...fields });
  return { ...definition, schema: field(schema, title, description) };
}

export const SECRET = { secret: true } as const;

export const passwordFields = {
  username: field(z.string(), 'User', 'The user name.'),
  password: field(z.string().default(''), 'Password', 'May be empty.', SECRET),
};

export function checkHeader({ name, value }: Header, path: (string | number)[], report: Report): void {
  // A whole "Name: value" line typed as the name must not be quoted.
  const problem = headerNameProblem(name.replace(/:.*/s, ':')) ?? headerValueProblem({ name, value: value.trim() });
  if (problem) report(path, problem);
}
