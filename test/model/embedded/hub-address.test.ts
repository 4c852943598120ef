import { expect, test } from "vitest";
import { isHubAddress, parseHubAddress } from "../../../model/embedded/hub-address.ts";

const FILE = { path: "q4/big+.gguf" };
const FORMS = [
  ["us/Big/q4/big+.gguf", FILE],
  ["us/Big/blob/main/q4/big%2B.gguf", FILE],
  ["us/Big/resolve/main/q4/big+.gguf?download=true", FILE],
  ["us/Big?show_file_info=q4%2Fbig%2B.gguf", FILE],
  ["us/Big@main/q4/big+.gguf", FILE],
  ["us/Big@v2/q4/big+.gguf", { ...FILE, revision: "v2" }],
  ["us/Big/blob/v2/q4/big+.gguf", { ...FILE, revision: "v2" }],
  ["us/Big/tree/v2?show_file_info=q4%2Fbig%2B.gguf", { ...FILE, revision: "v2" }],
  ["us/Big:Q8_0", { tag: "Q8_0" }],
  ["us/Big", {}],
  ["us/Big/", {}],
  ["us/Big/tree/main", {}],
] as const;

test.each(["hf:", "hf://", "hf.co/", "https://huggingface.co/", "huggingface.co/"])("%s starts any form", (start) => {
  for (const [form, address] of FORMS) {
    expect(isHubAddress(start + form)).toBe(true);
    expect(parseHubAddress(start + form), form).toEqual({ repository: "us/Big", ...address });
  }
});

test("a path, or a link to another site, is not taken for the hub's", () => {
  const others = ["models/big.gguf", "./hf.co/us/Big", "https://huggingface.co.example/us/Big"];
  expect(others.filter(isHubAddress)).toEqual([]);
});

test.each([
  "us/Big/tree/main/q4",
  "us/Big/blob/main/README.md",
  "us/Big/%2E%2E/a.gguf",
  "us/Big/a.gguf#v2",
  "us/Big/%",
])("hf:%s is refused", (form) => expect(() => parseHubAddress(`hf:${form}`)).toThrow(/no model's address/));

test("no mix of an address's pieces gives a step that leaves its folder", () => {
  const pieces = ["/", "/", "..", "%2E", "%2F", "\\", "a", "a.gguf", "blob/", "@", ":", "?show_file_info="];
  let seed = 1;
  const pick = () => {
    seed = (seed * 48271) % 2147483647;
    return pieces[seed % pieces.length];
  };
  const steps = Array.from({ length: 3000 }, (_, at) => {
    try {
      const address = parseHubAddress(`hf:us/Big${Array.from({ length: at % 7 }, pick).join("")}`);
      return Object.values(address).flatMap((value) => value?.split(/[/\\]/) ?? []);
    } catch (error) {
      expect(error.code).toBe("bad_settings");
      return [];
    }
  }).flat();
  expect(steps).toContain("a.gguf");
  expect(steps.filter((step) => !/^\w/.test(step))).toEqual([]);
});
