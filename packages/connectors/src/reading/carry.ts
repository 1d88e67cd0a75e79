import { isDriven, type Model, type Report } from '@penstock/model';

interface Carrier {
  id: string;
  carry?: Record<string, string> | undefined;
}

export function checkCarry({ id, carry = {} }: Carrier, model: Model, report: Report): void {
  if (Object.keys(carry).length > 0 && !isDriven(id, model))
    report(['carry'], 'There is no driving row to copy from. Add a push pipe, or remove carry.');
}

/** Of the driving row, only what is carried reaches the table. */
export const carriedColumn = ({ carry }: Carrier, column: string): string | undefined => carry?.[column];
