import { z } from "plenum-agents";
import { LIKES, PREFERENCES, type TOPICS } from "./facts.ts";

/** The topics that the team can answer, each with its specialist. */
export const SPECIALIST_OF: Record<string, string> = {
  sights: "sightseeing",
  packing: "packing",
  route: "transport",
  cost: "budget",
};

/**
 * Maps the model's labels to the topics that the team cannot answer. A server's grammar completes whatever label the
 * model begins, so a model that meant "where to go" would be led to "where to stay". The labels are therefore words
 * that a model chooses by itself, and no two begin alike.
 */
export const TOPIC_OF: Record<string, (typeof TOPICS)[number]> = {
  restaurant: "restaurant",
  hotel: "where to stay",
  timetable: "timetable",
  forecast: "forecast",
  "elevator or wheelchair access": "step-free access",
  taxi: "taxi or bus",
  bus: "taxi or bus",
  pass: "passes or tickets",
  booking: "passes or tickets",
  luggage: "luggage storage",
  event: "events",
  SIM: "SIM cards or cash machines",
  ATM: "SIM cards or cash machines",
};

/** The labels that the model can put on words of a request. All counting and looking up is left to code. */
const LABELS = {
  is: z.enum(["from", "to", "skip"]),
  writer: z.literal(true),
  companions: z.int(),
  adults: z.int(),
  wholeGroup: z.int(),
  children: z.int(),
  ages: z.array(z.number()),
  rain: z.enum(["yes", "no", "morning", "afternoon"]),
  budget: z.number(),
  perPerson: z.number(),
  perDay: z.number(),
  percentChange: z.number(),
  added: z.number(),
  // Code reads dates itself. Without a label for one, a small model gives it as a clock time or as a length.
  date: z.literal(true),
  lengthInDays: z.number(),
  lengthInHours: z.number(),
  daysAdded: z.int(),
  timeOfDay: z.enum(["morning", "afternoon", "evening"]),
  clock: z.string(),
  topic: z.enum([...Object.keys(SPECIALIST_OF), ...Object.keys(TOPIC_OF), "other"]),
  sightKind: z.enum(LIKES),
  routeKind: z.enum(PREFERENCES),
};
type Label = keyof typeof LABELS;
export type Labels = z.infer<z.ZodObject<typeof LABELS>>;
/** Code sets `miscounted`, in place of a number of people that does not fit its quote. */
export type Entry = { quote: string; miscounted?: boolean } & Partial<Labels>;

/**
 * The schema of one subject: a list whose entries each have a quote and one of `kinds`, which is a label or a set of
 * labels.
 */
function subject(description: string, ...kinds: (Label | Label[])[]) {
  const entries = kinds.map((labels) =>
    z.object({ quote: z.string(), ...Object.fromEntries([labels].flat().map((label) => [label, LABELS[label]])) }),
  );
  return z.array(z.union(entries)).max(12).describe(description) as z.ZodType<Entry[]>;
}

/**
 * The form that the model fills in. A small model that lists facts freely misses many, so the form asks about each
 * subject in turn.
 */
export const Asked = z.object({
  asks: z
    .array(z.object({ topic: LABELS.topic, quote: z.string() }))
    .max(12)
    .describe("each thing that they ask about"),
  places: z
    .enum([...LABELS.is.options, "other"])
    .describe("for each place's name: whether they start or stay there, go there, or want it left out"),
  otherPlaces: subject("any further place's name", "is"),
  people: subject(
    "who comes. companions: adults whom the writer goes with, one entry for each mention. adults: a stated number of all the adults. wholeGroup: a stated size of the group. children: those under 18, with their ages if stated",
    "writer",
    "companions",
    "adults",
    "wholeGroup",
    ["children", "ages"],
  ),
  weather: subject("whether or when they say that it will rain", "rain"),
  money: subject("the money to spend, or a change to it", "budget", "perPerson", "perDay", "percentChange", "added"),
  when: subject(
    "a date, weekday or month, how long the trip is, with 0.5 days for half a day, and when they go out, with a clock time as HH:MM",
    "date",
    "lengthInDays",
    "lengthInHours",
    "daysAdded",
    "timeOfDay",
    "clock",
  ),
  likes: subject("a kind of sight or route that they ask for", "sightKind", "routeKind"),
});
export type Asked = z.infer<typeof Asked>;
