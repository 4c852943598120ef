name: full_trip_plan_ja
team: travel
request: >-
  7歳の子どもと東京駅から浅草へ半日出かけます。雨が降るかもしれません。観光プラン、持ち物、電車での行き方、予算8,000円の配分を教えてください。
expect:
  facts: { from: Tokyo Station, to: Asakusa, children: 1, rain: true, budget: 8000, currency: JPY }
  agents: [sightseeing, packing, transport, budget]
  tools:
    - lookup_sightseeing_grounding
    - lookup_packing_grounding
    - lookup_transport_grounding
    - lookup_budget_grounding
  contains: [浅草, "8,000"]
