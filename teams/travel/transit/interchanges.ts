// Model-written, as of March 2026. Minutes are for walking, without the wait for the next train.
import type { Line, Operator } from "./lines.ts";

export type Platform = { station: string; line: Line };

/** `through` is the operator whose fares count the two stations as one. */
type Passage = { ends: [string, string]; minutes: number; through?: Operator; insideGates?: true };

/** Interchanges between stations of different names. */
export const passages: Passage[] = [
  { ends: ["Akasaka-mitsuke", "Nagatacho"], minutes: 6, through: "metro", insideGates: true },
  { ends: ["Kokkai-gijidomae", "Tameike-sanno"], minutes: 5, through: "metro", insideGates: true },
  { ends: ["Hibiya", "Yurakucho"], minutes: 5, through: "metro" },
  { ends: ["Awajicho", "Shin-ochanomizu"], minutes: 6, through: "metro" },
  { ends: ["Ueno-hirokoji", "Naka-okachimachi"], minutes: 6, through: "metro" },
  { ends: ["Ningyocho", "Suitengumae"], minutes: 8, through: "metro" },
  { ends: ["Tsukiji", "Shintomicho"], minutes: 6, through: "metro" },
  { ends: ["Ginza", "Ginza-itchome"], minutes: 8, through: "metro" },
  { ends: ["Toranomon", "Toranomon Hills"], minutes: 7, through: "metro" },
  { ends: ["Higashi-nihombashi", "Bakuro-yokoyama"], minutes: 4, through: "toei" },
  { ends: ["Awajicho", "Ogawamachi"], minutes: 3 },
  { ends: ["Shin-ochanomizu", "Ogawamachi"], minutes: 5 },
  { ends: ["Korakuen", "Kasuga"], minutes: 5 },
  { ends: ["Akihabara", "Iwamotocho"], minutes: 6 },
  { ends: ["Shinjuku", "Shinjuku-nishiguchi"], minutes: 6 },
  { ends: ["Ueno-hirokoji", "Ueno-okachimachi"], minutes: 3 },
  { ends: ["Naka-okachimachi", "Ueno-okachimachi"], minutes: 4 },
  { ends: ["Okachimachi", "Ueno-okachimachi"], minutes: 4 },
  { ends: ["Okachimachi", "Ueno-hirokoji"], minutes: 5 },
  { ends: ["Okachimachi", "Naka-okachimachi"], minutes: 4 },
  { ends: ["Harajuku", "Meiji-jingumae"], minutes: 4 },
  { ends: ["Hamamatsucho", "Daimon"], minutes: 5 },
  { ends: ["Tamachi", "Mita"], minutes: 5 },
  { ends: ["Takanawa Gateway", "Sengakuji"], minutes: 7 },
  { ends: ["Ariake", "Kokusai-tenjijo"], minutes: 4 },
  { ends: ["Okubo", "Shin-okubo"], minutes: 5 },
  { ends: ["Sendagaya", "Kokuritsu-kyogijo"], minutes: 3 },
];

/**
 * Platforms that are far from the rest of their station. With `ownGates`, even a change within one operator goes out
 * through the gates.
 */
const APART: { station: string; line: string; minutes: number; ownGates?: true }[] = [
  { station: "Ueno", line: "Hibiya Line", minutes: 4, ownGates: true },
  { station: "Mitsukoshimae", line: "Hanzomon Line", minutes: 6, ownGates: true },
  { station: "Shibuya", line: "Ginza Line", minutes: 6, ownGates: true },
  { station: "Otemachi", line: "Tozai Line", minutes: 6, ownGates: true },
  { station: "Iidabashi", line: "Tozai Line", minutes: 5, ownGates: true },
  { station: "Ikebukuro", line: "Yurakucho Line", minutes: 5, ownGates: true },
  { station: "Kuramae", line: "Toei Oedo Line", minutes: 8, ownGates: true },
  { station: "Ikebukuro", line: "Fukutoshin Line", minutes: 6 },
  { station: "Shibuya", line: "Fukutoshin Line", minutes: 4 },
  { station: "Otemachi", line: "Chiyoda Line", minutes: 4 },
  { station: "Kasumigaseki", line: "Chiyoda Line", minutes: 4 },
  { station: "Kita-senju", line: "Hibiya Line", minutes: 5 },
  { station: "Nagatacho", line: "Namboku Line", minutes: 4 },
  { station: "Korakuen", line: "Namboku Line", minutes: 5 },
  { station: "Shinjuku", line: "Marunouchi Line", minutes: 6 },
  { station: "Iidabashi", line: "Toei Oedo Line", minutes: 7 },
  { station: "Roppongi", line: "Toei Oedo Line", minutes: 7 },
  { station: "Hongo-sanchome", line: "Toei Oedo Line", minutes: 6 },
  { station: "Ryogoku", line: "Toei Oedo Line", minutes: 8 },
  { station: "Tokyo", line: "JR Keiyo Line", minutes: 12 },
  { station: "Tokyo", line: "JR Narita Express", minutes: 8 },
  { station: "Ueno", line: "Keisei Skyliner", minutes: 8 },
];

/** The stations at which many trains continue from one of these lines onto the other. */
export const THROUGH_TRAINS: Record<string, string[]> = {
  Sengakuji: ["Keikyu Line", "Toei Asakusa Line"],
  Oshiage: ["Keisei Access Express", "Toei Asakusa Line"],
  Osaki: ["Rinkai Line", "JR Saikyo Line"],
};

/** The stations at which a change between these lines uses the same platform, or the one facing it. */
const SAME_PLATFORM: Record<string, string[]> = {
  "Akasaka-mitsuke": ["Ginza Line", "Marunouchi Line"],
  Omotesando: ["Ginza Line", "Hanzomon Line"],
  "Nakano-sakaue": ["Marunouchi Line", "Marunouchi Line (Honancho branch)"],
  "Kotake-mukaihara": ["Yurakucho Line", "Fukutoshin Line"],
  "Shirokane-takanawa": ["Namboku Line", "Toei Mita Line"],
  Tochomae: ["Toei Oedo Line"],
  Ochanomizu: ["JR Chuo Line (rapid)", "JR Chuo-Sobu Line"],
  ...THROUGH_TRAINS,
};

const USUAL_MINUTES = { oneOperator: 3, twoOperators: 5 };

type Change = {
  minutes: number;
  /** Whether one fare covers both rides. */
  through: boolean;
  leavesGates: boolean;
};

export const passageBetween = (a: string, b: string): Passage | undefined =>
  a === b ? undefined : passages.find(({ ends }) => ends.includes(a) && ends.includes(b));

/** What it takes to change between two platforms of one station, or of two that a passage joins. */
export function changeBetween(a: Platform, b: Platform): Change {
  const oneOperator = a.line.operator === b.line.operator;
  const passage = passageBetween(a.station, b.station);
  if (passage) {
    const through = oneOperator && passage.through === a.line.operator;
    return { minutes: passage.minutes, through, leavesGates: !passage.insideGates };
  }
  const names = [a.line.name, b.line.name];
  const apart = APART.filter(({ station, line }) => station === a.station && names.includes(line));
  const usual = oneOperator ? USUAL_MINUTES.oneOperator : USUAL_MINUTES.twoOperators;
  const facing = names.every((name) => SAME_PLATFORM[a.station]?.includes(name));
  return {
    minutes: facing ? 1 : Math.max(usual, ...apart.map(({ minutes }) => minutes)),
    through: oneOperator,
    leavesGates: apart.some(({ ownGates }) => ownGates),
  };
}
