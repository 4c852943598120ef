name: full_trip_plan
team: travel
request: >-
  My 7-year-old and I are going from Tokyo Station to Asakusa for half a day, and it may rain.
  Tell us what to see, what to pack, which trains to take and how to split a budget of 8,000 yen.
summary: full
expect:
  facts: { from: Tokyo Station, to: Asakusa, children: 1, rain: true, budget: 8000, currency: JPY }
  agents: [sightseeing, packing, transport, budget]
  tools:
    - lookup_sightseeing_grounding
    - lookup_packing_grounding
    - lookup_transport_grounding
    - lookup_budget_grounding
  contains: [Asakusa, "8,000"]
