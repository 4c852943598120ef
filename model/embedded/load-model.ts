import { stat } from "node:fs/promises";
import {
  type ChatWrapper,
  getLlama,
  InsufficientMemoryError,
  type Llama,
  type LlamaContext,
  LlamaLogLevel,
  type LlamaModel,
  resolveChatWrapper,
} from "node-llama-cpp";
import { messageOf, PlenumError } from "../../contracts/errors.ts";
import type { EngineFacts, Setup } from "./engine.ts";
import { checkMemory, MEMORY_REMEDY, totalMemory } from "./memory.ts";
import { Sequences } from "./sequences.ts";
import { followIdleCores, takeSample, usableCores } from "./threads.ts";

/** A batch cannot be interrupted, so on a CPU a small one makes cancelling quick. */
const BATCH = { cpu: 256, gpu: 512 };

/** Each family of chat templates has its own way to turn reasoning off. */
const WITHOUT_REASONING = {
  jinjaTemplate: { reasoning: false },
  qwen: { thoughts: "discourage" },
  gemma4: { reasoning: false },
  seed: { thinkingBudget: 0 },
  harmony: { reasoningEffort: "low" },
  muse: { reasoningStrength: "low" },
} as const;

export interface LoadedModel {
  model: LlamaModel;
  chatWrapper: ChatWrapper;
  sequences: Sequences;
  seed: number | undefined;
  facts: EngineFacts;
}

/** Loads the model on a GPU if there is one, with as many sequences as memory allows. */
export async function loadModel(setup: Setup, onBatch: () => void): Promise<LoadedModel> {
  const { name, file, threads, seed } = setup;
  let firstError = "";
  const llama = await openLlama((words) => {
    firstError ||= words.trim();
  });
  llama.maxThreads = threads ?? usableCores(llama.cpuMathCores);
  const beforeLoading = takeSample();
  if (!llama.gpu) checkMemory(name, (await stat(file)).size);
  const lacksMemory = (error: unknown) =>
    new PlenumError("bad_settings", `There is too little memory for ${name} (${messageOf(error)}). ${MEMORY_REMEDY}`);

  firstError = "";
  const model = await llama
    .loadModel({
      modelPath: file,
      gpuLayers: { fitContext: { contextSize: setup.window } },
      // A model with a sliding window can otherwise reuse only the end of a prompt.
      defaultContextSwaFullCache: true,
    })
    .catch((error) => {
      const words = firstError || messageOf(error);
      if (error instanceof InsufficientMemoryError || /alloc/i.test(words)) throw lacksMemory(words);
      const remedy = /unknown (model architecture|pre-tokenizer)/.test(words)
        ? "This kind of model needs a newer llama.cpp: npm update node-llama-cpp"
        : `It is damaged, or is no GGUF file. ${setup.remedy}`;
      throw new PlenumError("bad_settings", `The model file ${file} cannot be loaded (${words}). ${remedy}`);
    });
  const context = await openContext(model, setup).catch((error) => {
    throw error instanceof PlenumError ? error : lacksMemory(error);
  });
  const chatWrapper = resolveChatWrapper(model, { customWrapperSettings: WITHOUT_REASONING });
  // A context never uses more threads than were allowed when it was made, so the limit is lowered only now.
  if (!threads) followIdleCores(llama, beforeLoading);
  const facts = {
    window: context.contextSize,
    parameters: model.fileInsights.totalParameters,
    sequences: context.totalSequences,
    threads: llama.maxThreads,
    gpu: model.gpuLayers > 0 && llama.gpu,
  };
  return { model, chatWrapper, sequences: new Sequences(context, setup.scratch, onBatch), seed, facts };
}

const openLlama = (onError: (words: string) => void): Promise<Llama> =>
  getLlama({ build: "never", logLevel: LlamaLogLevel.error, logger: (_, words) => onError(words) }).catch((error) => {
    throw new PlenumError(
      "bad_settings",
      `node-llama-cpp has no build that runs on this machine (${messageOf(error)}). Install it with its optional ` +
        "dependencies, compile it with `npx node-llama-cpp source download`, or use a model server (OPENAI_BASE_URL).",
    );
  });

async function openContext(model: LlamaModel, { name, window, sequences: most }: Setup): Promise<LlamaContext> {
  const { llama, fileInsights, gpuLayers } = model;
  const contextSize = Math.min(window, model.trainContextSize);
  const options = { contextSize, batchSize: gpuLayers ? BATCH.gpu : BATCH.cpu, swaFullCache: true };
  const weights = llama.gpu ? 0 : model.size;
  for (let sequences = most; ; sequences--) {
    const estimate = { ...options, sequences, modelGpuLayers: gpuLayers };
    const { cpuRam } = await fileInsights.estimateContextResourceRequirementsV2(estimate);
    if (sequences === 1) checkMemory(name, weights + cpuRam);
    // Half of a laptop's memory is left to its other programs.
    else if (weights + cpuRam > totalMemory() / 2) continue;
    try {
      return await model.createContext({ ...options, sequences });
    } catch (error) {
      if (sequences === 1) throw error;
    }
  }
}
