// Turns saved samples into Markdown. Every figure is a median; "x" is that figure over the reference's.
const median = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

function section(title, samples, { names, flags }, columns) {
  const present = names.filter((name) => samples.some((sample) => sample.name === name));
  const reference = present.includes(flags.reference) ? flags.reference : present[0];
  const values = (name, key) => samples.filter((sample) => sample.name === name).map((sample) => sample[key]);
  const cell = (name, [, key, digits, extra]) => {
    const own = values(name, key);
    const figure = median(own).toFixed(digits);
    if (!extra) return figure;
    const ratio = (median(own) / median(values(reference, key))).toFixed(2);
    const range = extra === "range" ? `; ${Math.min(...own).toFixed(digits)}-${Math.max(...own).toFixed(digits)}` : "";
    return `${figure} (${ratio}x${range})`;
  };
  const rows = [
    ["", ...columns.map(([heading]) => heading)],
    ["---", ...columns.map(() => "---:")],
    ...present.map((name) => [name, ...columns.map((column) => cell(name, column))]),
  ];
  return `### ${title} (n=${samples.length / present.length}, x = over ${reference})\n\n${rows.map((row) => `| ${row.join(" | ")} |`).join("\n")}\n`;
}

const LATENCY = [
  ["calls", "calls", 0],
  ["serial", "serial", 0],
  ["prompt tok", "promptTokens", 0],
  ["cached", "cachedTokens", 0],
  ["output tok", "outputTokens", 0],
  ["tok shown", "answerTokens", 0],
  ["wall s", "wall", 2, "range"],
  ["first token s", "firstToken", 2, "ratio"],
  ["ms outside the model", "idleMs", 0],
];
const LOAD = [
  ["coordinator CPU ms/case", "cpuMs", 1, "range"],
  ["children CPU ms/case", "childrenCpuMs", 1],
  ["cases/s", "casesPerSecond", 1, "range"],
  ["peak RSS MB so far", "peakRssMb", 0],
];
const COLD = [
  ["spawn to ready ms", "readyMs", 0, "range"],
  ["spawn to first answer ms", "firstAnswerMs", 0, "range"],
  ["RSS MB", "rssMb", 0],
];

export function tables(results) {
  const { node, cores, flags, latency = [], load = [], cold = [] } = results;
  const grouped = (samples, title, columns) =>
    [...groupBy(samples, title)].map(([key, group]) => section(key, group, results, columns));
  return [
    `Node ${node}, ${cores} cores, time scale ${flags.scale}\n`,
    ...grouped(latency, ({ profile, scenario }) => `${profile}, ${scenario}`, LATENCY),
    ...grouped(
      load,
      ({ scenario, stream }) => `instant, concurrency 32, ${scenario}, ${stream ? "streamed" : "not streamed"}`,
      LOAD,
    ),
    ...grouped(cold, () => "cold start", COLD),
  ].join("\n");
}
