name: full_trip_plan_ko
team: travel
request: >-
  7살 아이와 도쿄역에서 아사쿠사로 반나절 다녀오려고 해요. 비가 올지도 몰라요. 관광 일정, 준비물, 지하철로 가는 방법, 예산 8,000엔 배분을 알려 주세요.
expect:
  facts: { from: Tokyo Station, to: Asakusa, children: 1, rain: true, budget: 8000, currency: JPY }
  agents: [sightseeing, packing, transport, budget]
  tools:
    - lookup_sightseeing_grounding
    - lookup_packing_grounding
    - lookup_transport_grounding
    - lookup_budget_grounding
  contains: [아사쿠사, "8,000"]
