name: claims_missing_facts
team: claims
request: A policyholder writes, "There is water damage on my ceiling. Please pay." We have nothing else. What now?
expect:
  agents: [legal, customer, business]
  tools: [lookup_deadlines, search_documents]
  contains: [date]
  stances: { legal: need_information, customer: need_information, business: need_information }
  outcome: agreed
  settled: false
