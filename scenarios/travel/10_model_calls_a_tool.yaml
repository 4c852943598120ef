# The first lookup finds one journey. Only a call by the model, with its own arguments, finds the second.
name: model_calls_a_tool
team: travel
request: >-
  I need two train routes: from Ueno to Ginza, and from Shibuya to Roppongi.
  Look up whichever one you lack, then give me both.
expect:
  modelCalls: [lookup_transport_grounding]
