export const HOUR_MS: number = 3_600_000;
export const DAY_MS: number = 24 * HOUR_MS;
export const WEEK_DAYS = 7;
export const WEEK_MS: number = WEEK_DAYS * DAY_MS;
