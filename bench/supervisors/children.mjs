// The children every peer uses: the model asks for its grounding, then answers.
import { answerWithToolLoop, serveSpecialists } from "./lib/a2a-server.mjs";
import { CHILDREN_PORT } from "./lib/job.mjs";

await serveSpecialists(CHILDREN_PORT, answerWithToolLoop);
