name: claims_clear_cover
team: claims
request: >-
  A washing machine hose burst on March 3, 2026, and water ruined the kitchen floor. The owner shut off the water at once
  and reported it on March 4, 2026. A plumber confirms a sudden failure. The repair estimate is $8,400. Should we pay?
review: true
expect:
  agents: [legal, customer, business]
  tools: [lookup_deadlines, search_documents]
  contains: [policy.md]
  stances: { legal: pay, customer: pay, business: pay }
  outcome: agreed
  facts: { noticeDate: 2026-03-04 }
  output: { business: { payable: 7400 } }
