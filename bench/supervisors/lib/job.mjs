// The job every contender does: same specialists, same prompts, same requests.
// The default is below the ports that the system lends to outgoing connections.
export const BASE_PORT = Number(process.env.BENCH_PORT ?? 21200);
export const SIM_URL = `http://127.0.0.1:${BASE_PORT}`;
// real-model.mjs sets these two.
export const MODEL = { baseURL: process.env.BENCH_MODEL_URL ?? `${SIM_URL}/v1`, apiKey: "none", maxRetries: 0 };
export const MODEL_NAME = process.env.BENCH_MODEL_NAME ?? "sim";
export const IS_REAL_MODEL = MODEL_NAME !== "sim";
export const CHILDREN_PORT = BASE_PORT + 1; // and the next three
export const SERVER_PORTS = Array.from({ length: 20 }, (_, index) => BASE_PORT + 10 + index);

export const NO_TELEMETRY = {
  LANGSMITH_TRACING: "false",
  LANGCHAIN_TRACING_V2: "false",
  OPENAI_AGENTS_DISABLE_TRACING: "1",
  MASTRA_TELEMETRY_DISABLED: "1",
  MASTRA_OFFLINE: "1",
  MASTRA_AUTO_REFRESH_PROVIDERS: "false",
  DO_NOT_TRACK: "1",
};

export const SPECIALISTS = [
  {
    id: "sightseeing",
    description: "Plans a half day of sightseeing, with indoor choices for rain.",
    facts:
      "area=Asakusa; plan=temple and market street, kept short; if it rains=visitor centre or aquarium; pace=little walking and at least one rest",
  },
  {
    id: "packing",
    description: "Lists what to bring for the weather and for children.",
    facts:
      "rain=folding umbrella, raincoat, towel; child=spare clothes, water, snacks, wipes; rule=one backpack per adult and both hands free",
  },
  {
    id: "transport",
    description: "Gives routes and journey times.",
    facts:
      "routes=rail to Kanda then subway, or a direct bus, or a taxi; time=20 to 35 minutes; with children=fewest changes and stations with lifts",
  },
  {
    id: "budget",
    description: "Splits a total budget into fares, meals, snacks and reserve.",
    facts:
      "total=8000 yen; fares=2000 yen; meals=3520 yen; snacks=1040 yen; reserve=1440 yen; rule=spend the reserve only on a taxi or indoor entry",
  },
];

export const SCENARIOS = {
  family_rainy_sightseeing: {
    request:
      "We have half a day in Asakusa with a small child and rain is due after lunch. Suggest some sightseeing and tell us what to bring.",
    expected: ["sightseeing", "packing"],
  },
  transport_and_budget_only: {
    request:
      "How do two adults and a child get from Tokyo Station to Asakusa, and what will the day cost? We need nothing else.",
    expected: ["transport", "budget"],
  },
  full_trip_plan: {
    request:
      "Plan half a day in Asakusa with a child, rain after lunch: sightseeing, what to bring, transport from Tokyo Station and a budget of 8000 yen.",
    expected: ["sightseeing", "packing", "transport", "budget"],
  },
};

export const COORDINATOR_PROMPT =
  "You coordinate a trip. Consult only the specialists this request needs, together where you can, and once each. " +
  "Then merge their answers into one complete plan for the traveller. Add no facts of your own.";

export const toolName = ({ id }) => `consult_${id}_agent`;
export const childUrl = (index, basePort = CHILDREN_PORT) => `http://127.0.0.1:${basePort + index}`;
export const now = () => Number(process.hrtime.bigint()) / 1e6; // one clock for every process on the machine
