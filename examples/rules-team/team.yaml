description: Says whether a person qualifies under a rule that the request quotes.
examples:
  - >-
    Rule: You can get the heating grant if you are over 66 and live in your own home.
    My situation: I am 70 and rent a flat. Can I get the grant?
route: all
stances: ["yes", "no", need_information]
questions:
  - ask: So what is the answer to the person's question? It is unknown if a fact that the rule needs is not given.
    no: "no"
    unknown: need_information
