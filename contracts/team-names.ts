// These are kept apart from the schemas, so that the console can import them without bundling zod.

export const consultNode = (specialist: string) => `consult_${specialist}_agent`;

/** What a person may decide on this team's cases. */
export const verdictsOf = ({ stances }: { stances: string[] }): string[] =>
  stances.length ? stances : ["approve", "reject"];
