const MiB = 1024 * 1024;

export const LIMITS = {
  responseBytes: 8 * 1024 * MiB,
  wholeDocumentBytes: 256 * MiB,
  nesting: 256,
  columns: 10_000,
  /** Rows that each bring a key of their own, where that is over a tenth of all rows. */
  rowsWithNewKeys: 4000,
  pages: 100_000,
  retryAfterSeconds: 3600,
  expressionSeconds: 10,
  modelBytes: 32 * MiB,
  redirects: 10,
} as const;
