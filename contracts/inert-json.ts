/**
 * The characters that `JSON.stringify` does not escape and a terminal acts on: DEL, the C1 controls and the marks that
 * reorder text.
 */
const ACTIVE = /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Returns JSON that is safe to print on a terminal. */
export const inertJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(
    ACTIVE,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
