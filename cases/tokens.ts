import { PlenumError } from "../contracts/errors.ts";
import { LOCAL } from "./store/access.ts";

const MIN_SECRET_CHARACTERS = 16;

/** Reads `PLENUM_TOKENS`, which is `name:secret,…`. Null when it is blank. Its errors never quote an entry. */
export function readTokens(setting = ""): { name: string; secret: string }[] | null {
  if (!setting.trim()) return null;
  const entries = setting.split(",").filter((entry) => entry.trim());
  const refuse = (problem: string) =>
    new PlenumError("bad_settings", `PLENUM_TOKENS: ${problem}. Write it as name:secret,name:secret.`);
  if (entries.length === 0) throw refuse("it holds no token");
  const tokens = entries.map((entry, index) => {
    const [name = "", ...rest] = entry.split(":");
    const secret = rest.join(":").trim();
    if (!name.trim() || !/^[!-~]+$/.test(secret)) {
      throw refuse(`entry ${index + 1} needs a name, a colon, and a secret in ASCII with no spaces`);
    }
    if (secret.length < MIN_SECRET_CHARACTERS) {
      throw new PlenumError(
        "bad_settings",
        `PLENUM_TOKENS: the secret of entry ${index + 1} is too short. It needs at least ${MIN_SECRET_CHARACTERS} characters; ` +
          '"openssl rand -hex 24" makes one. In .env, a # starts a comment and cuts the value short, unless the value is in quotes.',
      );
    }
    if (name.trim() === LOCAL)
      throw refuse(`the name "${LOCAL}" stands for the command line. Give entry ${index + 1} another`);
    return { name: name.trim().normalize("NFC"), secret };
  });
  if (new Set(tokens.map(({ secret }) => secret)).size < tokens.length) throw refuse("two entries share a secret");
  return tokens;
}
