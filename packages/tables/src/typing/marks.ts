import { matches, replaced } from '../database/sql-text.ts';

// The points, commas and spaces in the numbers of a column that came as mere text.

// How its numbers are written.
/** 19.47 or 1,234,567: the point is the decimal mark. */
export const POINT = 1 << 0;
/** 19,47 or 1.234,5. */
export const COMMA = 1 << 1;
/** 3,5 or 1.234.567, which may also be a list or a version. */
export const LIKELY_COMMA = 1 << 2;
/** 2.500 and 2,500 are either a fraction or thousands. */
export const OPEN_POINT = 1 << 3;
export const OPEN_COMMA = 1 << 4;
/** 2 500. */
export const SPACED = 1 << 5;
/** Thousands marks that can be nothing else. */
export const GROUPS = 1 << 6;
/** 192.168.100.200 or 612 345 678, which are numbers only among others. */
export const CODE = 1 << 7;
export const NO_CODE = 1 << 8;
/** 3.10, whose last zero may tell it from 3.1. */
export const PADDED = 1 << 9;

// What its files made of that.
export const IN_POINT_FILE = 1 << 10;
export const IN_COMMA_FILE = 1 << 11;
export const POINT_IS_DECIMAL = 1 << 12;
export const POINT_IS_GROUP = 1 << 13;
export const COMMA_IS_DECIMAL = 1 << 14;
export const COMMA_IS_GROUP = 1 << 15;
export const UNCLEAR = 1 << 16;
/** It has two spellings of one fraction. */
export const TWINS = 1 << 17;
/** It has 2.500 in a file with decimal commas, or with the semicolons that go with them. */
export const AMONG_COMMAS = 1 << 18;

export type Mark = 'point' | 'comma';

const SPACES = " '\u2019\u00a0\u2009\u202f";
const GROUPED = new RegExp(`^(-?[1-9]\\d{0,2}([.,${SPACES}])\\d{3}(?:\\2\\d{3})*)(?:(?!\\2)([.,])(\\d+))?$`);
const ADDRESS = /^(?:(?:[01]?\d?\d|2[0-4]\d|25[0-5])(?:\.|$)){4}$/;

/** A number with thousands marks in JSON's spelling, and what those marks are. */
export function ungrouped(text: string): { plain: string; marks: number } | undefined {
  const [, whole, group = '', mark, fraction] = GROUPED.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const digits = whole.replaceAll(group, '');
  if (mark) return { plain: `${digits}.${fraction}`, marks: GROUPS | NO_CODE | (mark === '.' ? POINT : COMMA) };
  if (group === ',') return { plain: digits, marks: GROUPS | NO_CODE | POINT };
  const isCode = ADDRESS.test(text) || /^\d{3}[. ]\d{3}[. ]\d{3}$/.test(text);
  return { plain: digits, marks: (isCode ? CODE : NO_CODE) | (group === '.' ? GROUPS | LIKELY_COMMA : SPACED) };
}

/** Settles the numbers that can be read in two ways, by the decimal mark that holds for them. */
export function underMark(marks: number, mark: Mark): number {
  const isPoint = mark === 'point';
  let settled = isPoint ? IN_POINT_FILE : IN_COMMA_FILE;
  if (marks & OPEN_POINT) settled |= isPoint ? POINT_IS_DECIMAL : POINT_IS_GROUP;
  if (marks & OPEN_COMMA) settled |= isPoint ? COMMA_IS_GROUP : COMMA_IS_DECIMAL;
  if (marks & LIKELY_COMMA) settled |= isPoint ? UNCLEAR : COMMA;
  if (marks & SPACED) settled |= GROUPS;
  return (marks & ~(OPEN_POINT | OPEN_COMMA | LIKELY_COMMA | SPACED)) | settled;
}

/** What a page left open follows the column's other pages. Failing those, a point is decimal. */
function settled(marks: number): number {
  const files = marks & (IN_POINT_FILE | IN_COMMA_FILE);
  if (files === IN_COMMA_FILE) return underMark(marks, 'comma');
  const isOpen = files !== IN_POINT_FILE && marks & (OPEN_COMMA | SPACED);
  return underMark(marks, 'point') | (isOpen ? UNCLEAR : 0);
}

export const areCodes = (marks: number): boolean => (marks & (CODE | NO_CODE)) === CODE;

export function areUnclear(given: number): boolean {
  const marks = settled(given);
  const hasAll = (flags: number) => (marks & flags) === flags;
  return hasAll(UNCLEAR) || hasAll(POINT_IS_DECIMAL | POINT_IS_GROUP) || hasAll(COMMA_IS_DECIMAL | COMMA_IS_GROUP);
}

export const hasOpenFractions = (marks: number): boolean =>
  (settled(marks) & (POINT_IS_DECIMAL | COMMA_IS_DECIMAL)) !== 0;

/** Whether 2.500 is read as 2.5 where 2500 is as likely. */
export const hasDoubtfulPoints = (marks: number): boolean =>
  (settled(marks) & (AMONG_COMMAS | POINT_IS_DECIMAL | POINT)) === (AMONG_COMMAS | POINT_IS_DECIMAL);

const THOUSANDS = '-?[1-9]\\d{0,2}';

/** Matches those of the column's numbers whose decimal mark is the comma. Each file of a table may have its own. */
function commaPattern(marks: number): string {
  const sure = `-?(0|\\d{4,}|.*[.${SPACES}].*),\\d+|-?\\d+,(\\d{1,2}|\\d{4,}|\\d+[eE].*)|.*\\..*\\..*`;
  const openPoint = marks & POINT_IS_GROUP ? `|${THOUSANDS}\\.\\d{3}` : '';
  return sure + openPoint + (marks & COMMA_IS_DECIMAL ? `|${THOUSANDS},\\d{3}` : '');
}

const HAS_GROUPS = GROUPS | POINT_IS_GROUP | COMMA_IS_GROUP;

/** SQL for the column's numbers in JSON's spelling. */
export function plainNumberSql(text: string, given: number): string {
  const marks = settled(given);
  if (!(marks & HAS_GROUPS)) return marks & (COMMA | COMMA_IS_DECIMAL) ? `replace(${text}, ',', '.')` : text;
  return `CASE WHEN ${matches(text, commaPattern(marks))} THEN replace(${replaced(text, `[.${SPACES}]`)}, ',', '.')
    ELSE ${replaced(text, `[,${SPACES}]`)} END`;
}

const [BESIDE_COMMA, BESIDE_POINT] = [new RegExp(`[.${SPACES}]`, 'g'), new RegExp(`[,${SPACES}]`, 'g')];

/** The same, one number at a time. */
export function plainNumber(given: number): (text: string) => string {
  const marks = settled(given);
  if (!(marks & HAS_GROUPS)) return (text) => text.replace(',', '.');
  const hasComma = new RegExp(`^(?:${commaPattern(marks)})$`);
  return (text) =>
    hasComma.test(text) ? text.replace(BESIDE_COMMA, '').replace(',', '.') : text.replace(BESIDE_POINT, '');
}

/** `places` has a bit for each length that a fraction is written in. */
export const mayHaveTwins = ({ marks, places }: { marks: number; places: number }): boolean =>
  (marks & PADDED) !== 0 && (places & (places - 1)) !== 0;
