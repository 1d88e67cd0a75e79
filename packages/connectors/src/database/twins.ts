import type { InputColumn } from './input.ts';

const fold = (name: string): string => name.toLowerCase();
const stemOf = (name: string): string => name.replace(/_\d+$/, '');
const differInCase = (a: string, b: string): boolean => a !== b && fold(a) === fold(b);

/**
 * The columns for keys that differ only in case, such as `url` and `URL`. Whichever of them comes second in a run is
 * called `…_2` there, so each is led to the column that has its own spelling, with or without a suffix.
 */
export function placeTwins(inputs: InputColumn[], stored: string[]): Map<InputColumn, string> {
  const names = new Set(inputs.map(({ name }) => name));
  const keyOf = ({ name, givenName }: InputColumn) =>
    givenName === undefined || names.has(givenName) ? name : givenName;
  const keys = new Set(inputs.map(keyOf));
  const clashed = new Set(inputs.flatMap((input) => (keyOf(input) === input.name ? [] : fold(keyOf(input)))));
  const exact = new Set(stored);
  const suffixed = stored.filter(
    (name) => stemOf(name) !== name && !keys.has(name) && stored.some((other) => differInCase(other, stemOf(name))),
  );
  const places = new Map<InputColumn, string>();
  for (const input of inputs) {
    const key = keyOf(input);
    const own = exact.has(key) ? key : suffixed.find((name) => stemOf(name) === key);
    if (own !== undefined) places.set(input, own);
  }
  const taken = new Set([...places.values()].map(fold));
  for (const input of inputs.filter((each) => !places.has(each) && clashed.has(fold(keyOf(each))))) {
    let name = input.name;
    for (let suffix = 2; taken.has(fold(name)) || (name !== input.name && keys.has(name)); suffix++)
      name = `${keyOf(input)}_${suffix}`;
    taken.add(fold(name));
    places.set(input, name);
  }
  return places;
}
