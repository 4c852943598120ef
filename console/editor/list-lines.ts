/** A list is typed one item a line. */
export const linesOf = (items: string[] = []) => items.map((item) => item.replaceAll("\n", " ")).join("\n");

/** A list that was not touched stays absent. */
export const itemsOf = (lines: string | undefined) => lines?.split("\n").flatMap((line) => line.trim() || []);
