import { renameCitations } from "../contracts/citations.ts";
import type { Evidence, Finding } from "../contracts/opinion.ts";

const keyOf = ({ source, text }: Finding) => `${source}\n${text}`;

/** What one specialist may cite in one task. It hands out the ids, and holds each finding once. */
export class EvidenceList {
  readonly #items = new Map<string, Evidence>();
  readonly #ranks = new Map<Evidence, number>();

  constructor(
    public nextNumber: number,
    kept: Evidence[] = [],
  ) {
    const seen = new Map<string, number>();
    for (const item of kept) {
      const rank = seen.get(item.tool) ?? 0;
      seen.set(item.tool, rank + 1);
      this.#items.set(keyOf(item), item);
      this.#ranks.set(item, rank);
    }
  }

  copy(): EvidenceList {
    const copy = new EvidenceList(this.nextNumber, this.items);
    for (const [item, rank] of this.#ranks) copy.#ranks.set(item, rank);
    return copy;
  }

  /** Studio and LangSmith show the items. */
  toJSON(): Evidence[] {
    return this.items;
  }

  get items(): Evidence[] {
    return [...this.#items.values()];
  }

  /** An item's place among the findings that it came with, from 0. When the window is short, high ranks go first. */
  rankOf(item: Evidence): number {
    return this.#ranks.get(item) ?? 0;
  }

  /** Takes findings best first. `firstRank` below 0 puts them ahead of what the list already holds. */
  add(tool: string, findings: Omit<Evidence, "id" | "tool">[], firstRank = 0): Evidence[] {
    return findings.map(({ source, text, ...more }, index) => {
      const item = this.#items.get(keyOf({ source, text })) ?? {
        ...more,
        id: `e${this.nextNumber++}`,
        tool,
        source,
        text,
      };
      this.#items.set(keyOf(item), item);
      this.#ranks.set(item, Math.min(firstRank + index, this.#ranks.get(item) ?? Infinity));
      return item;
    });
  }

  /** Takes in what a peer cited. Gives those items, and a function that puts the peer's text under this list's ids. */
  adopt(theirs: Evidence[]): { items: Evidence[]; translate: (text: string) => string } {
    const items = theirs.flatMap(({ shared: _, ...item }) => this.add(item.tool, [item], -1));
    const ids = new Map(theirs.map(({ id }, index) => [id, items[index]?.id]));
    return { items, translate: (text) => renameCitations(text, (id) => ids.get(id)) };
  }
}
