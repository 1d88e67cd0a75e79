import { messageOf } from '@penstock/model';
import { useEffect } from 'react';
import { type Place, placeKey, type Slip, setSlip, useSlips } from '../document/slips.ts';
import { useDraft } from './useDraft.ts';

export const useSlip = (place: Place | undefined): Slip | undefined =>
  useSlips(({ slips }) => place && slips.find((slip) => placeKey(slip) === placeKey(place)));

interface JsonTextOptions<Value> {
  /** Where in the open model the value is. Elsewhere, text with a slip lasts only as long as its field. */
  place: Place | undefined;
  base?: Slip['base'];
  format(value: Value): string;
  /** Throws for text with a slip. */
  parse(text: string): Value;
  onChange(value: Value): void;
}

/** A value as JSON text. Text with a slip changes nothing, and is kept until it is mended or discarded. */
export function useJsonText<Value>(value: Value, { place, base, format, parse, onChange }: JsonTextOptions<Value>) {
  const slip = useSlip(place);
  const read = (text: string): { text: string; value: Value; error?: string } => {
    try {
      return { text, value: parse(text) };
    } catch (error) {
      return { text, value, error: messageOf(error) };
    }
  };
  const [typed, setTyped] = useDraft<Value, ReturnType<typeof read>>(
    value,
    (current) => ({ text: format(current), value: current }),
    (draft) => draft.value,
    onChange,
  );
  const key = place && placeKey(place);
  useEffect(() => {
    if (key === undefined) return;
    useSlips.setState(({ inView }) => ({ inView: [...inView, key] }));
    return () => useSlips.setState(({ inView }) => ({ inView: inView.filter((other) => other !== key) }));
  }, [key]);

  const setText = (text: string) => {
    const draft = read(text);
    if (place) setSlip(place, draft.error === undefined ? undefined : { text, error: draft.error, base });
    if (!place || draft.error === undefined) setTyped(draft);
  };
  const discard = () => {
    if (place) setSlip(place, undefined);
    setTyped({ text: format(value), value });
  };
  const { text, error } = slip ?? typed;
  return { text, error, setText, discard };
}
