/** Central Tokyo's usual daily high and low in °C, and days with rain, from January. Model-written, 2026, rounded. */
const HIGHS = [10, 11, 14, 19, 24, 26, 30, 31, 28, 22, 17, 12];
const LOWS = [1, 2, 5, 10, 15, 19, 22, 24, 20, 15, 9, 4];
const RAIN_DAYS = [5, 5, 9, 9, 10, 12, 10, 8, 11, 11, 7, 5];

/** `month` counts from 1. */
export const climateIn = (month: number) => ({
  high: HIGHS[month - 1] ?? Number.NaN,
  low: LOWS[month - 1] ?? Number.NaN,
  rainDays: RAIN_DAYS[month - 1] ?? Number.NaN,
});
