import { ask } from "plenum-agents";

const first = await ask("travel", "How do I get from Shinjuku to Asakusa, and is 10,000 yen enough for two adults?");
console.log(first.answer);

const second = await ask("travel", "And with 6,000 yen?", { earlier: [first], only: ["budget"] });
for (const { agent, evidence } of second.opinions) console.log(agent, evidence[0]?.data);
