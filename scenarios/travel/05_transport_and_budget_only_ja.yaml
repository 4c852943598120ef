name: transport_and_budget_only_ja
team: travel
request: >-
  東京駅から浅草までの行き方と、一日の費用を教えてください。
expect:
  facts: { from: Tokyo Station, to: Asakusa }
  agents: [transport, budget]
  tools: [lookup_transport_grounding, lookup_budget_grounding]
  contains: [浅草]
