name: family_rainy_sightseeing
team: travel
request: >-
  I am spending half a day in Asakusa with my child, and it will rain in the afternoon.
  What should we see, and what should we bring?
expect:
  agents: [sightseeing, packing]
  tools: [lookup_sightseeing_grounding, lookup_packing_grounding]
  contains: [Asakusa]
