name: model_calls_a_tool
team: travel
request: >-
  Which train do I take from Ueno to Tokyo's famous luxury shopping district, the one whose name starts with G?
expect:
  modelCalls: [lookup_transport_grounding]
