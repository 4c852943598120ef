name: family_rainy_sightseeing_ko
team: travel
request: >-
  아이와 아사쿠사에서 반나절을 보내요. 오후에는 비가 온대요. 관광 코스와 준비물을 알려 주세요.
expect:
  agents: [sightseeing, packing]
  tools: [lookup_sightseeing_grounding, lookup_packing_grounding]
  contains: [아사쿠사]
