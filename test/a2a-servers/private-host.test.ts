import { expect, test, vi } from "vitest";
import { readCard } from "../../a2a-servers/client/read-card.ts";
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

test("a busy process waits for its own specialist's card, and not for someone else's", async () => {
  const team = await smallTeam(["a"]);
  const hosted = await hostSpecialist({ team, specialist: team.specialists[0], model: null, attachments: [] });
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const cards = Promise.allSettled([readCard(hosted), readCard({ url: hosted.url, headers: hosted.headers })]);
  vi.advanceTimersByTime(60_000).useRealTimers();
  expect(await cards).toMatchObject([
    { value: { name: "a" } },
    { reason: { message: "its Agent Card did not come in 15 s" } },
  ]);
  hosted.release();
});
