name: family_rainy_sightseeing_ja
team: travel
request: >-
  子どもと浅草で半日過ごします。午後は雨の予報です。おすすめの観光コースと持ち物を教えてください。
expect:
  agents: [sightseeing, packing]
  tools: [lookup_sightseeing_grounding, lookup_packing_grounding]
  contains: [浅草]
