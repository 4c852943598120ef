import { expect, test } from "vitest";
import { postSpecialist } from "../../a2a-servers/private-host.ts";
import { smallTeam } from "../support/small-team.ts";

test("a specialist's port answers only the holder of its secret, and only until the task ends", async () => {
  const team = await smallTeam(["a"]);
  const posting = await postSpecialist({
    team,
    specialist: team.specialists[0],
    model: null,
    attachments: [],
    context: null,
    key: "",
  });
  const card = (headers) => fetch(`${posting.url}/.well-known/agent-card.json`, { headers });
  expect(await (await card(posting.headers)).json()).toMatchObject({
    name: "a",
    description: "Knows a.",
    capabilities: { streaming: true },
  });
  expect((await card({})).status).toBe(401);
  expect((await card({ ...posting.headers, origin: "https://elsewhere.example" })).status).toBe(403);
  posting.release();
  expect((await card(posting.headers)).status).toBe(401);
});
