description: Says whether a person qualifies under a rule that the request quotes.
examples:
  - >-
    Rule: You can get the heating grant if you are over 66 and live in your own home.
    My situation: I am 70 and rent a flat. Can I get the grant?
route: all
stances: ["yes", "no", need_information]
questions:
  - ask: By this rule, what is the answer to the person's question? It is unknown if a fact that the rule needs is not given.
    no: "no"
    unknown: need_information
    examples:
      - request: "Rule: Members who are over 60 swim free. My situation: I am a member, and I like chess. Can I swim free?"
        quote: Members who are over 60
        reason: The rule also needs an age over 60, and no age is given.
        answer: unknown
      - request: "Rule: You may borrow a laptop if you are a student or a teacher. My situation: I teach maths. May I borrow one?"
        quote: a student or a teacher
        reason: Either one is enough, and the person is a teacher.
        answer: yes
      - request: "Rule: A refund needs a receipt and an unopened box. My situation: I opened the box. Can I get a refund?"
        quote: a receipt and an unopened box
        reason: Both are needed, and the box was opened.
        answer: no
      - request: "Rule: Vans over 2 tonnes may not park here. My situation: My van weighs 1.5 tonnes. May I park here?"
        quote: Vans over 2 tonnes may not park
        reason: The ban is for vans over 2 tonnes, and this one is lighter.
        answer: yes
      - request: "Rule: The grant is for farmers, fishers or foresters. My situation: I do not farm. Can I get the grant?"
        quote: farmers, fishers or foresters
        reason: The person is no farmer, but does not say whether they are a fisher or a forester.
        answer: unknown
      - request: "Rule: The discount applies to books and maps. My situation: I am buying a kettle. Does it apply?"
        quote: applies to books and maps
        reason: A kettle is neither a book nor a map.
        answer: no
check: In two short sentences, name the conditions of the rule, and say what the person states about each.
