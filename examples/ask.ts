import { ask } from "plenum-agents";

const first = await ask("travel", "From Shinjuku to Asakusa, two adults and a child, with 10,000 yen.");
console.log(first.answer);

const second = await ask("travel", "And with 6,000 yen?", { earlier: [first], only: ["budget"] });
for (const { agent, evidence } of second.opinions) console.log(agent, evidence[0]?.data);
