const USUAL_SIZES = [10, 20, 25, 30, 50, 100, 200, 250, 500, 1000, 2000, 5000, 10_000];

/** A number of rows at which servers commonly cut a list. */
export const isUsualPageSize = (rows: number): boolean => USUAL_SIZES.includes(rows);
