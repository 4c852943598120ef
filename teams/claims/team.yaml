description: Reviews a home insurance claim from the legal, customer and business sides, for a person to decide.
examples:
  - >-
    A washing machine hose burst on March 3, 2026, and water ruined the kitchen floor. The owner shut off the water and
    reported it on March 4, 2026. The repair estimate is $8,400. Should we pay?
  - >-
    Burglars forced the back door on May 9, 2026. The theft of jewelry worth $4,200 and a $1,300 laptop was reported to us
    on May 10, 2026, with a police report and receipts. What do we owe?
  - >-
    On June 2, 2026 the owner found a rotten floor under the shower. A hidden pipe had leaked, for ten days or for two
    months: the plumbers disagree. It was reported on June 3, 2026, and repairs cost $11,600. Is it covered?
order: [legal, customer, business]
route: all
review: true
stances: [pay, pay_in_part, deny, need_information]
questions:
  - { tool: find_cause, no: need_information } # The tool answers no when the case gives no cause.
  - { ask: "Does what happened meet every part of the wording for cover?", no: deny }
  - { tool: payout, yes: pay_in_part } # The tool answers yes when a limit cuts the payment.
check: >-
  A loss is covered only if it meets every word of the clause. In two short sentences: name the word of the clause that is
  most in doubt here, then say whether the facts really meet it. Use at most 50 words.
decision: true
summary: leads
facts: facts
# A case that brings its own policy is judged by that policy alone.
leaveOut:
  ownPolicy:
    - documents/policy.md
    - documents/legal-guideline.md
    - documents/customer-guideline.md
    - documents/business-guideline.md
tools: ./tools.ts
