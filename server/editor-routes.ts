import type { Cases } from "../cases/cases.ts";
import {
  DocumentsForm,
  EditQuery,
  type ModelList,
  NewSpecialist,
  NewTeam,
  SettingsEdit,
  SpecialistEdit,
  TeamRename,
  TeamView,
} from "../contracts/api.ts";
import type { Act, AuditEntry } from "../contracts/audit.ts";
import type { CaseStatus } from "../contracts/case.ts";
import { PlenumError } from "../contracts/errors.ts";
import { addDocuments, checkUploads, removeDocument, removeSpecialist } from "../team-files/edit-documents.ts";
import { addSpecialist, changeSettings, changeSpecialist, specialistOf } from "../team-files/edit-settings.ts";
import { createTeam, deleteTeam, type Edit, editTeam, renameTeam } from "../team-files/edit-team.ts";
import { nameFor } from "../team-files/name-for.ts";
import type { Team } from "../team-files/team.ts";
import type { Parts } from "../team-files/team-version.ts";
import { type Route, type RouteCall, route } from "./route.ts";
import type { ServedTeams } from "./served-teams.ts";
import { viewTeam } from "./team-routes.ts";

interface EditRoute<Path extends string, Query, Body> extends Route<Path, Query, Body> {
  act: Act;
  /** The team that was edited, and what the audit log says about the edit. */
  tell(call: RouteCall<Path, Query, Body>): { team: string } & AuditEntry["details"];
}

/** Only a lead may edit, and each edit that succeeds is recorded. */
const editRoute = <Path extends string, Query, Body>({ act, tell, ...declared }: EditRoute<Path, Query, Body>) =>
  route<Path, Query, Body>({
    ...declared,
    forLeads: true,
    async handle(call) {
      const reply = await declared.handle(call);
      const { team, ...details } = tell(call);
      await call.cases.recordEdit(team, { act, details });
      return reply;
    },
  });

/** The schemas have no key for a command, a module, a path or an address, and refuse unknown keys. */
export function editorRoutes(teams: ServedTeams, offeredModels: () => Promise<ModelList>): Route[] {
  const view = async (name: string) => viewTeam(await teams.find(name));
  const editing = { reply: TeamView, repeat: ({ params }: { params: { team: string } }) => view(params.team) };
  const apply = async (name: string, edit: Edit, replaces?: Parts & { version: string }) =>
    viewTeam(await editTeam(() => teams.find(name), edit, replaces));

  function requireOpen() {
    if (teams.isOpen) return;
    throw new PlenumError("forbidden", "This server has a fixed list of teams. Start it without --team.");
  }

  /** A turn that is under way looks for its team and its specialists under the names that it started with. */
  async function requireNoCases(cases: Cases, team: string, statuses: CaseStatus[]) {
    for (const status of statuses) {
      const [open] = (await cases.list({ team, status, limit: 1 })).cases;
      if (!open) continue;
      const state = status === "running" ? "is running" : "is on hold";
      throw new PlenumError(
        "conflict",
        `The case "${open.title}" ${state}. Let it finish or cancel it, and try again.`,
      );
    }
  }

  /** Some model servers take a model's name for a path or a download. */
  async function requireOffered({ model }: SpecialistEdit, team?: Team) {
    if (!model || team?.specialists.some((specialist) => specialist.model === model)) return;
    const { models } = await offeredModels();
    if (models.includes(model)) return;
    const offered = models.join(", ") || "none";
    throw new PlenumError("bad_request", `The model server has no model "${model}". It offers: ${offered}.`);
  }

  return [
    editRoute({
      method: "post",
      path: "/api/teams",
      summary: "Create a team under ./teams",
      act: "team.created",
      tell: ({ body }) => ({ team: nameFor("team", body) }),
      body: NewTeam,
      status: 201,
      reply: TeamView,
      async handle({ body: { copyOf, ...team } }) {
        requireOpen();
        const original = copyOf ? await teams.find(copyOf) : undefined;
        for (const specialist of team.specialists ?? []) await requireOffered(specialist, original);
        return viewTeam(await createTeam(team, original));
      },
      repeat: ({ body }) => view(nameFor("team", body)),
    }),
    editRoute({
      method: "patch",
      path: "/api/teams/:team",
      summary: "Change a team's settings",
      act: "team.changed",
      tell: ({ params, body }) => ({ team: params.team, fields: Object.keys(body) }),
      ...editing,
      query: EditQuery,
      body: SettingsEdit,
      handle: ({ params, query, body }) =>
        apply(params.team, (basis) => changeSettings(basis, body), { ...query, settings: true }),
    }),
    editRoute({
      method: "post",
      path: "/api/teams/:team/rename",
      summary: "Rename a team and its folder. Its cases follow it.",
      act: "team.renamed",
      tell: ({ params, body }) => ({ team: params.team, name: body.name }),
      query: EditQuery,
      body: TeamRename,
      reply: TeamView,
      async handle({ cases, params: { team }, query, body }) {
        requireOpen();
        await requireNoCases(cases, team, ["running"]);
        return viewTeam(await renameTeam(() => teams.find(team), query.version, body.name, cases.moveTeam));
      },
      repeat: ({ body }) => view(body.name),
    }),
    editRoute({
      method: "delete",
      path: "/api/teams/:team",
      summary: "Stop serving a team. Its folder moves to teams/.deleted, where its cases go on using it.",
      act: "team.deleted",
      tell: ({ params }) => params,
      query: EditQuery,
      status: 204,
      async handle({ cases, params: { team }, query }) {
        requireOpen();
        await requireNoCases(cases, team, ["running"]);
        await deleteTeam(() => teams.find(team), query.version, cases.moveTeam);
      },
      repeat() {},
    }),
    editRoute({
      method: "post",
      path: "/api/teams/:team/specialists",
      summary: "Add a specialist",
      act: "specialist.added",
      tell: ({ params, body }) => ({ team: params.team, specialist: nameFor("role", body) }),
      ...editing,
      body: NewSpecialist,
      status: 201,
      handle: ({ params, body }) =>
        apply(params.team, async ({ team, sources }) => {
          await requireOffered(body, team);
          return addSpecialist([...sources.keys()], body);
        }),
    }),
    editRoute({
      method: "patch",
      path: "/api/teams/:team/specialists/:name",
      summary: "Change or rename a specialist",
      act: "specialist.changed",
      tell: ({ params: { team, name }, body }) => ({
        team,
        specialist: name,
        name: body.name,
        fields: Object.keys(body),
      }),
      ...editing,
      query: EditQuery,
      body: SpecialistEdit,
      async handle({ cases, params: { team, name }, query, body }) {
        if (body.name && body.name !== name) await requireNoCases(cases, team, ["running", "on_hold"]);
        await requireOffered(body, await teams.find(team));
        return apply(team, (basis) => changeSpecialist(basis, name, body), { ...query, roles: [name] });
      },
    }),
    editRoute({
      method: "delete",
      path: "/api/teams/:team/specialists/:name",
      summary: "Delete a specialist, with the documents that were uploaded for it",
      act: "specialist.deleted",
      tell: ({ params: { team, name } }) => ({ team, specialist: name }),
      ...editing,
      query: EditQuery,
      handle({ params: { team, name }, query }) {
        const edit: Edit = (basis) => removeSpecialist(basis, name);
        return apply(team, edit, { ...query, roles: [name], documents: [name] });
      },
    }),
    editRoute({
      method: "post",
      path: "/api/teams/:team/specialists/:name/documents",
      summary: "Upload documents for a specialist",
      act: "document.added",
      tell: ({ params: { team, name }, files }) => ({ team, specialist: name, files: files.map((file) => file.name) }),
      ...editing,
      body: DocumentsForm,
      uploads: "required",
      status: 201,
      async handle({ params: { team, name }, body, files, reading }) {
        // Reading may take minutes, so a wrong name is refused first.
        specialistOf(await teams.find(team), name);
        const checked = await checkUploads(files, { ...body, ...reading });
        return apply(team, (basis) => addDocuments(basis, name, checked));
      },
    }),
    editRoute({
      method: "delete",
      path: "/api/teams/:team/specialists/:name/documents/:id",
      summary: "Take a document from a specialist. Only an uploaded file is deleted.",
      act: "document.removed",
      tell: ({ params: { team, name } }) => ({ team, specialist: name }),
      ...editing,
      query: EditQuery,
      handle: ({ params: { team, name, id }, query }) =>
        apply(team, (basis) => removeDocument(basis, name, id), { ...query, documents: [name] }),
    }),
  ];
}
