import { tool as langChainTool } from "@langchain/core/tools";
import { defineTeam, tool, z } from "plenum-agents";

const Customer = z.object({ customerId: z.string() });
const ORDERS = [
  { customerId: "c1", number: 1042, state: "shipped on 3 May" },
  { customerId: "c2", number: 1043, state: "waiting for payment" },
];

const orders = tool({
  name: "orders",
  description: "Lists the customer's orders.",
  schema: z.object({}),
  run(_args, { context }) {
    const { customerId } = Customer.parse(context);
    return ORDERS.filter((order) => order.customerId === customerId).map(({ number, state }) => ({
      source: `order ${number}`,
      text: `Order ${number}: ${state}.`,
    }));
  },
});

const transitDays = langChainTool(({ country }) => `A parcel to ${country} takes ${country === "DE" ? 2 : 5} days.`, {
  name: "transit_days",
  description: "Says how long a parcel takes.",
  schema: z.object({ country: z.string().describe("Such as DE") }),
});

export const support = await defineTeam({
  name: "support",
  description: "Answers questions about orders.",
  route: "all",
  specialists: [
    {
      name: "shipping",
      description: "Says where an order is.",
      prompt: "You track orders. Answer in two sentences.",
      grounding: [orders],
      tools: [transitDays],
    },
  ],
});
