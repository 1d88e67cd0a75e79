import type { ModelDocument } from '@penstock/model';

export interface Finding {
  /** The collector's field that it is about. */
  setting: string;
  text: string;
  evidence: string;
  /** False where it could not be proved, and the modeller should look. */
  certain: boolean;
}

export interface Detection {
  document: ModelDocument;
  findings: Finding[];
  /** The connection that now holds the pasted credentials. */
  savedConnection?: string;
  /** On the wire, redirects and retries included. */
  requests: number;
}

export const sure = (setting: string, text: string, evidence: string): Finding => ({
  setting,
  text,
  evidence,
  certain: true,
});

export const unsure = (setting: string, text: string, evidence: string): Finding => ({
  ...sure(setting, text, evidence),
  certain: false,
});

export const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
