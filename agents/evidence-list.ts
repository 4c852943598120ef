import { renameCitations } from "../contracts/citations.ts";
import type { Evidence, Finding } from "../contracts/opinion.ts";

const keyOf = ({ source, text }: Finding) => `${source}\n${text}`;

/** The evidence that one specialist may cite in one task. The list assigns the ids, and holds each finding once. */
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

  /** Makes Studio and LangSmith display the items, which a private field would hide. */
  toJSON(): Evidence[] {
    return this.items;
  }

  get items(): Evidence[] {
    return [...this.#items.values()];
  }

  /**
   * Returns an item's position among the findings that it came with. When the window is short, the highest ranks are
   * dropped first.
   */
  rankOf(item: Evidence): number {
    return this.#ranks.get(item) ?? 0;
  }

  /**
   * Adds findings, which must come best first. A `firstRank` below 0 ranks them ahead of what the list already holds.
   */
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

  /**
   * Adds the items that a peer cited. Returns them, with a function that changes the citations in the peer's text to
   * this list's ids.
   */
  adopt(theirs: Evidence[]): { items: Evidence[]; translate: (text: string) => string } {
    const items = theirs.flatMap(({ shared: _, ...item }) => this.add(item.tool, [item], -1));
    const ids = new Map(theirs.map(({ id }, index) => [id, items[index]?.id]));
    return { items, translate: (text) => renameCitations(text, (id) => ids.get(id)) };
  }
}
