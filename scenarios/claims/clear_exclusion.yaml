name: claims_clear_exclusion
team: claims
request: >-
  The river overflowed on April 12, 2026, and flood water filled the basement. It was reported on April 13, 2026.
  Nothing inside the house leaked. The owner claims $23,000 for the furnace and walls. Is it covered?
expect:
  agents: [legal, customer, business]
  tools: [lookup_deadlines, search_documents]
  contains: [policy.md, flood]
  stances: { legal: deny, customer: deny, business: deny }
  outcome: agreed
