/**
 * The number of runs for a property whose every run is a whole turn. `npm test` makes the first third of them, and
 * `.ci/run` sets `TEST_ALL_RUNS` to make them all.
 */
export const costlyRuns = (all: number) => (process.env.TEST_ALL_RUNS ? all : Math.ceil(all / 3));
