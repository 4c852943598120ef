import { z } from "plenum-agents";
import { KINDS } from "../data/sights.ts";
import { WEEKDAYS } from "../language.ts";

/** The topics that travellers ask about and this team has no facts on. */
export const TOPICS = [
  "restaurant",
  "where to stay",
  "timetable",
  "forecast",
  "step-free access",
  "taxi or bus",
  "passes or tickets",
  "luggage storage",
  "events",
  "SIM cards or cash machines",
] as const;
export const LIKES = [...KINDS, "indoors", "free"] as const;
export const PREFERENCES = ["fewest changes", "cheapest", "quickest"] as const;
const LARGEST_PARTY = 50;

const place = z.string().trim().min(1);
const about = (title: string, description: string) => ({ title, description });

/** What the four specialists know of a trip. A default is shown to the reader as assumed. */
export const TripFacts = z.object({
  from: place.optional().meta(about("From", "The station, sight or airport where the journey starts.")),
  to: place.optional().meta(about("To", "The place to go to or to spend the day in.")),
  also: z.array(place).max(10).optional().meta(about("Also", "Further places to visit, in order.")),
  thenFrom: place.optional().meta(about("Second journey from", "Where a second, separate journey starts.")),
  skip: z.array(place).max(20).optional().meta(about("Leave out", "Sights or areas not to suggest.")),
  adults: z.int().min(1).max(LARGEST_PARTY).default(1).meta(about("Adults", "How many adults travel.")),
  children: z.int().min(0).max(LARGEST_PARTY).default(0).meta(about("Children", "How many are under 18.")),
  childAges: z
    .array(z.number().min(0).max(17))
    .max(LARGEST_PARTY)
    .optional()
    .meta(about("Children's ages", "In years.")),
  rain: z.boolean().default(false).meta(about("Rain", "Whether rain is expected.")),
  rainTime: z.enum(["morning", "afternoon"]).optional().meta(about("Rain in the", "If it rains for part of the day.")),
  budget: z.number().positive().max(1e10).optional().meta(about("Budget", "The money for the trip.")),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, "must be a code such as JPY or USD")
    .optional()
    .meta(about("Currency", "The budget's currency, as a code. Without one, yen.")),
  budgetPer: z
    .enum(["person", "day", "person and day"])
    .optional()
    .meta(about("Budget per", "If the budget is not the total.")),
  days: z.int().min(1).max(365).default(1).meta(about("Days", "How long the trip is.")),
  date: z.iso.date().optional().meta(about("Date", "The first day.")),
  weekday: z.enum(WEEKDAYS).optional().meta(about("Weekday", "The first day, if its date is not known.")),
  month: z.int().min(1).max(12).optional().meta(about("Month", "From 1 to 12, if the date is not known.")),
  startHour: z
    .number()
    .min(0)
    .max(23.99)
    .optional()
    .meta(about("Start hour", "When the first day starts, from 0 to 23.")),
  hours: z.number().positive().max(24).optional().meta(about("Hours", "The time for sights on the first day.")),
  likes: z.array(z.enum(LIKES)).optional().meta(about("Likes", "The kinds of sight to favour.")),
  prefer: z.enum(PREFERENCES).optional().meta(about("Route", "What makes a route the best.")),
  cannotAnswer: z
    .array(z.enum(TOPICS))
    .optional()
    .meta(about("Cannot answer", "What was asked that the team has no facts on.")),
});
export type TripFacts = z.infer<typeof TripFacts>;
