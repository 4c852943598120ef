import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { reportAgreement } from "../cases/agreement.ts";
import { AgreementQuery, AgreementReport, ReportQuery } from "../contracts/agreement.ts";
import { PlenumError } from "../contracts/errors.ts";
import { type ExportedScenario, scenariosOfCases } from "../scenarios/scenarios-of-cases.ts";
import { type Route, route } from "./route.ts";

/** A larger archive needs ZIP64, which JSZip cannot write. It would send a broken file. */
const MAX_ZIP = { entries: 65_000, bytes: 4e9 };
const tooLarge = () =>
  new PlenumError(
    "too_large",
    'The scenarios are too many for one ZIP file. Choose a shorter period, or use "plenum cases scenarios".',
  );

export const reportRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/report",
    summary: "Set the teams' recommendations against people's decisions, over the cases that the caller can see",
    query: ReportQuery,
    reply: AgreementReport,
    handle: ({ query, cases, reading }) => reportAgreement(cases, query, reading.signal),
  }),
  route({
    method: "get",
    path: "/api/report/scenarios",
    summary: "Download the decided cases as scenarios that expect what was decided, with their attachments",
    query: AgreementQuery,
    media: ["application/zip"],
    async handle({ query, cases, reading: { signal }, response }) {
      const zip = new (await import("jszip")).default();
      const damaged: string[] = [];
      let size = 0;
      // One attachment at a time is in memory, since each is read only when the archive comes to it.
      async function* contentOf({ read }: ExportedScenario["files"][number]) {
        const bytes = await read();
        size += bytes.length;
        if (size > MAX_ZIP.bytes) throw tooLarge();
        yield bytes;
      }
      for await (const { path, text, files } of scenariosOfCases(cases, query, {
        signal,
        onDamaged: (id) => damaged.push(id),
      })) {
        zip.file(path, text);
        for (const file of files) zip.file(file.path, Readable.from(contentOf(file)));
      }
      const entries = Object.keys(zip.files).length;
      if (entries > MAX_ZIP.entries) throw tooLarge();
      if (entries === 0) {
        throw new PlenumError("not_found", "No case of a team with stances was decided in that period.");
      }
      if (damaged.length) zip.file("left-out.txt", `These cases are damaged in the database:\n${damaged.join("\n")}\n`);
      const archive = new Readable().wrap(zip.generateNodeStream({ streamFiles: true }));
      await pipeline(archive, response.attachment("scenarios.zip"));
    },
  }),
];
