import { PenstockError } from '@penstock/model';

const MOST_KEY_BYTES = 1024;

/** The key of a file. `prefix` is empty or ends in a slash, and `root` names it for an error. */
export function keyInside(prefix: string, name: string, root: string): string {
  const refuse = (fault: string): never => {
    throw new PenstockError(`The path "${name}" ${fault}.`, { field: 'path' });
  };
  const leaves = `leaves ${root}. Use a path inside it, or change the connection's url`;
  if (name.startsWith('/')) refuse(leaves);
  const steps: string[] = [];
  for (const step of name.split('/')) {
    if (step === '..' && steps.pop() === undefined) refuse(leaves);
    if (step !== '..' && step !== '.') steps.push(step);
  }
  const key = prefix + steps.join('/');
  if (/[\0\p{Surrogate}]/u.test(key)) refuse('has a character that the name of an object cannot have');
  if (Buffer.byteLength(key) > MOST_KEY_BYTES) refuse(`is too long: with the prefix, ${MOST_KEY_BYTES} bytes fit`);
  return key;
}
