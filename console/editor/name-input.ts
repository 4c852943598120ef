/** The rule for a team's or a role's name, as attributes of its input. */
export const NAME_INPUT = {
  required: true,
  pattern: "[A-Za-z0-9][A-Za-z0-9_\\-]{0,47}",
  title: "Up to 48 letters, digits, _ or -, with no spaces.",
  autoComplete: "off",
  autoCapitalize: "none",
  spellCheck: false,
};
