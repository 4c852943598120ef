name: claims_sub_limit
team: claims
request: Review this claim. What do we owe?
attach: [files/burglary-claim.md, files/stolen-items.csv]
expect:
  agents: [legal, customer, business]
  tools: [lookup_deadlines, search_documents]
  contains: [policy.md, jewelry, "1,500"]
  stances: { legal: pay_in_part, customer: pay_in_part, business: pay_in_part }
  outcome: agreed
  output: { business: { payable: 2800 } }
