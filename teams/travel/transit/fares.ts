// Model-written. Tokyo Metro's fares are those of 2023-03-18, Toei's of 2019-10-01 and JR East's of 2026-03-14.
// The others are approximate, and always shown as estimates.
import { fareDistance } from "./fare-distance.ts";
import { changeBetween, passages } from "./interchanges.ts";
import { lines, type Operator } from "./lines.ts";
import type { Ride } from "./search-rides.ts";

/** A one-way fare by IC card. */
export type Fare = { adult: number; child: number; currency: "JPY"; estimated: boolean };

/**
 * Each operator's fare bands. A key is the band's longest distance in kilometres, and its value is the adult fare in
 * yen.
 */
const BANDS: Record<Operator, Record<number, number>> = {
  metro: { 6: 178, 11: 209, 19: 252, 27: 293, 40: 324 },
  toei: { 4: 178, 9: 220, 15: 272, 21: 325, 27: 377, 46: 430 },
  jr: { 3: 155, 6: 199, 10: 209, 15: 253, 20: 341, 25: 440, 30: 528, 35: 616, 40: 715, 45: 803 },
  yurikamome: { 2: 189, 5: 252, 8: 325, 15: 388 },
  rinkai: { 3: 210, 6: 272, 9: 335, 13: 398 },
  monorail: { 5: 196, 14: 388, 18: 519 },
  keikyu: { 3: 150, 15: 327, 20: 363 },
  keisei: { 60: 1190 },
  skyliner: { 65: 2570 },
  nex: { 80: 3140, 100: 3330 },
};

/** The yen taken off the sum of a Metro fare and a Toei fare, when one ride follows the other. */
const SUBWAY_TRANSFER_DISCOUNT = 70;

/**
 * A fare distance may be wrong by this much, because parallel lines, such as those from Senkawa to Ikebukuro, differ in
 * length.
 */
const DOUBT_METRES = 300;

/** Track that two operators share. A trip that stays on it has the tariff given here, whoever runs the train. */
const SHARED_SECTIONS: { stations: string[]; tariff: Operator }[] = [
  { stations: ["Kita-senju", "Ayase"], tariff: "jr" },
  { stations: ["Meguro", "Shirokanedai", "Shirokane-takanawa"], tariff: "toei" },
];

const isSubway = (operator: Operator) => operator === "metro" || operator === "toei";

/**
 * The pairs of stations at which a passenger can change. A station that is paired with itself is a change within it.
 */
const INTERCHANGES = [
  ...new Set(lines.flatMap(({ operator, stops }) => (operator === "toei" ? stops.map(({ station }) => station) : []))),
]
  .map((station) => [station, station])
  .concat(passages.flatMap(({ ends }) => [ends, ends.toReversed()]));

/** Rides that one fare covers. `exits` are the stations where its holder goes out of the gates on the way. */
type Ticket = { operator: Operator; from: string; to: string; exits: string[] };

function ticketsFor(rides: Ride[]): Ticket[] {
  const tickets: Ticket[] = [];
  for (const [index, { from, to }] of rides.entries()) {
    const previous = rides[index - 1];
    const change = previous && changeBetween(previous.to, from);
    const ticket = tickets.at(-1);
    if (ticket && change?.through) {
      if (change.leavesGates) ticket.exits.push(ticket.to);
      ticket.to = to.station;
    } else tickets.push({ operator: from.line.operator, from: from.station, to: to.station, exits: [] });
  }
  return tickets;
}

function bandFare(operator: Operator, metres: number): number {
  const bands = BANDS[operator];
  return Object.entries(bands).find(([km]) => metres <= Number(km) * 1000)?.[1] ?? Math.max(...Object.values(bands));
}

function price({ operator, from, to, exits }: Ticket): { yen: number; sure: boolean } {
  const metres = fareDistance(operator, from, to);
  const shared = SHARED_SECTIONS.find(({ stations }) => stations.includes(from) && stations.includes(to));
  // An exit gate on the way charges the fare up to there, and nothing is refunded if the destination is cheaper.
  const farthest = Math.max(metres, ...exits.map((exit) => fareDistance(operator, from, exit)));
  const clear = bandFare(operator, metres - DOUBT_METRES) === bandFare(operator, farthest + DOUBT_METRES);
  return { yen: bandFare(shared?.tariff ?? operator, farthest), sure: clear && !shared && isSubway(operator) };
}

/** The Metro and Toei charge as if the passenger changed at the cheapest interchange, wherever the change really is. */
function transferPrice(first: Ticket, second: Ticket): number {
  const sums = INTERCHANGES.flatMap(([off = "", on = ""]) => {
    const [before, after] = [
      fareDistance(first.operator, first.from, off),
      fareDistance(second.operator, on, second.to),
    ];
    const isRidden = before > 0 && after > 0 && Number.isFinite(before + after);
    return isRidden ? bandFare(first.operator, before) + bandFare(second.operator, after) : [];
  });
  const cheapest = Math.min(price(first).yen + price(second).yen, ...sums) - SUBWAY_TRANSFER_DISCOUNT;
  // The gate at the real interchange has already charged the first fare, so the total cannot be less.
  return Math.max(cheapest, price(first).yen);
}

export function fareFor(rides: Ride[]): Fare {
  const tickets = ticketsFor(rides);
  const fare: Fare = { adult: 0, child: 0, currency: "JPY", estimated: tickets.length > 1 };
  for (let ticket = tickets.shift(); ticket; ticket = tickets.shift()) {
    const { operator } = ticket;
    const [next] = tickets;
    const isTransfer = next && isSubway(operator) && isSubway(next.operator) && next.operator !== operator;
    const { yen, sure } = isTransfer ? { yen: transferPrice(ticket, next), sure: false } : price(ticket);
    if (isTransfer) tickets.shift();
    fare.adult += yen;
    fare.child += Math.floor(yen / 2);
    fare.estimated ||= !sure;
  }
  return fare;
}
