import { expect, test } from "vitest";
import { hostSpecialist } from "../../a2a-servers/private-host.ts";
import { smallTeam } from "../support/small-team.ts";

test("a specialist's port answers only the holder of its secret, and only until the task ends", async () => {
  const team = await smallTeam(["a"]);
  const hosted = await hostSpecialist({
    team,
    specialist: team.specialists[0],
    model: null,
    attachments: [],
  });
  const card = (headers) => fetch(`${hosted.url}/.well-known/agent-card.json`, { headers });
  expect(await (await card(hosted.headers)).json()).toMatchObject({
    name: "a",
    description: "Knows a.",
    capabilities: { streaming: true },
  });
  expect((await card({})).status).toBe(401);
  expect((await card({ ...hosted.headers, origin: "https://elsewhere.example" })).status).toBe(403);
  hosted.release();
  expect((await card(hosted.headers)).status).toBe(401);
});
