name: transport_and_budget_only
team: travel
request: >-
  How do I get from Tokyo Station to Asakusa, and how much will the day cost?
expect:
  facts: { from: Tokyo Station, to: Asakusa }
  agents: [transport, budget]
  tools: [lookup_transport_grounding, lookup_budget_grounding]
  contains: [Asakusa]
