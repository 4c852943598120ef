import { once } from "node:events";
import express from "express";
import { createApp } from "plenum-agents";
import { support } from "./support-team.ts";

const plenum = await createApp({ teams: [support, "travel"] });

const app = express().use("/plenum", plenum);
app.post("/order-status", async (_request, response) => {
  const context = { customerId: "c1" }; // From your own session.
  const started = await plenum.cases.create({ team: "support", request: "Where is my order?", context });
  const { turns } = await plenum.cases.settled(started.case.id);
  response.type("text").send(turns[0]?.answer);
});

const server = app.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () => console.log(server.address()));

await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
server.close();
await plenum.close(25_000);
server.closeAllConnections();
