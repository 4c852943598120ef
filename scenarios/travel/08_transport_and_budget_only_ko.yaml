name: transport_and_budget_only_ko
team: travel
request: >-
  도쿄역에서 아사쿠사까지 가는 방법과 하루 비용을 알려 주세요.
expect:
  facts: { from: Tokyo Station, to: Asakusa }
  agents: [transport, budget]
  tools: [lookup_transport_grounding, lookup_budget_grounding]
  contains: [아사쿠사]
