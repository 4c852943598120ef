import {
  EditQuery,
  type ModelList,
  NewSpecialist,
  NewTeam,
  SettingsEdit,
  SpecialistEdit,
  TeamView,
} from "../contracts/api.ts";
import { PlenumError } from "../contracts/errors.ts";
import { addDocuments, ownUploads, removeDocument } from "../team-files/edit-documents.ts";
import { addSpecialist, changeSettings, changeSpecialist, deleteSpecialist } from "../team-files/edit-settings.ts";
import { createTeam, type Edit, editTeam } from "../team-files/edit-team.ts";
import type { Team } from "../team-files/team.ts";
import { type Route, route } from "./route.ts";
import type { ServedTeams } from "./served-teams.ts";
import { viewTeam } from "./team-routes.ts";

/** The schemas have no key for a command, a module, a path or an address, and refuse unknown keys. */
export function editorRoutes(teams: ServedTeams, offeredModels: () => Promise<ModelList>): Route[] {
  const editing = { query: EditQuery, reply: TeamView };
  const apply = async (name: string, { version }: { version: string }, edit: Edit) =>
    viewTeam(await editTeam(await teams.find(name), version, edit));

  /** Some model servers take a model's name for a path or a download. */
  async function requireOffered({ model }: SpecialistEdit, team?: Team) {
    if (!model || team?.specialists.some((specialist) => specialist.model === model)) return;
    const { models } = await offeredModels();
    if (models.includes(model)) return;
    const offered = models.join(", ") || "none";
    throw new PlenumError("bad_request", `model: "${model}" is not on the model server. It offers: ${offered}.`);
  }

  return [
    route({
      method: "post",
      path: "/api/teams",
      summary: "Create a team under ./teams",
      body: NewTeam,
      status: 201,
      reply: TeamView,
      async handle({ body: { copyOf, ...team } }) {
        if (!teams.isOpen) {
          throw new PlenumError("forbidden", "This server has a fixed list of teams. Start it without --team.");
        }
        const original = copyOf ? await teams.find(copyOf) : undefined;
        for (const specialist of team.specialists ?? []) await requireOffered(specialist, original);
        return viewTeam(await createTeam(team, original));
      },
    }),
    route({
      method: "patch",
      path: "/api/teams/:team",
      summary: "Change a team's settings",
      ...editing,
      body: SettingsEdit,
      handle: ({ params, query, body }) => apply(params.team, query, (basis) => changeSettings(basis, body)),
    }),
    route({
      method: "post",
      path: "/api/teams/:team/specialists",
      summary: "Add a specialist",
      ...editing,
      body: NewSpecialist,
      status: 201,
      handle: ({ params, query, body }) =>
        apply(params.team, query, async ({ team, sources }) => {
          await requireOffered(body, team);
          return addSpecialist([...sources.keys()], body);
        }),
    }),
    route({
      method: "patch",
      path: "/api/teams/:team/specialists/:name",
      summary: "Change a specialist",
      ...editing,
      body: SpecialistEdit,
      handle: ({ params, query, body }) =>
        apply(params.team, query, async (basis) => {
          await requireOffered(body, basis.team);
          return changeSpecialist(basis, params.name, body);
        }),
    }),
    route({
      method: "delete",
      path: "/api/teams/:team/specialists/:name",
      summary: "Delete a specialist, with the documents that were uploaded for it",
      ...editing,
      handle: ({ params: { team, name }, query }) =>
        apply(team, query, (basis) => ({ ...deleteSpecialist(basis, name), removed: ownUploads(basis, name) })),
    }),
    route({
      method: "post",
      path: "/api/teams/:team/specialists/:name/documents",
      summary: "Upload documents for a specialist",
      ...editing,
      uploads: true,
      status: 201,
      handle: ({ params, query, files }) =>
        apply(params.team, query, (basis) => addDocuments(basis, params.name, files)),
    }),
    route({
      method: "delete",
      path: "/api/teams/:team/specialists/:name/documents/:id",
      summary: "Take a document from a specialist. Only an uploaded file is deleted.",
      ...editing,
      handle: ({ params: { team, name, id }, query }) => apply(team, query, (basis) => removeDocument(basis, name, id)),
    }),
  ];
}
