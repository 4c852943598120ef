name: travel_review
team: travel
request: >-
  Two adults and a 4-year-old are going from Shinjuku to Ueno on a rainy day.
  What should we see, and is a budget of 6,000 yen enough?
review: true
expect:
  agents: [sightseeing, budget]
  tools: [lookup_sightseeing_grounding, lookup_budget_grounding]
  outcome: [agreed, split]
