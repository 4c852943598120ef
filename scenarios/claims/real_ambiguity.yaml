name: claims_real_ambiguity
team: claims
request: >-
  On June 2, 2026 the owner found a soft floor beside the shower, and reported it on June 3, 2026. Repairs cost $11,600.
  Is this a sudden escape of water, or excluded seepage?
attach: [files/plumbers-reports.md]
expect:
  agents: [legal, customer, business]
  tools: [lookup_deadlines, search_documents]
  contains: [policy.md, plumbers-reports.md]
  stances:
    legal: [need_information, pay, pay_in_part]
    customer: [need_information, pay, pay_in_part]
    business: [need_information, pay, pay_in_part, deny]
  outcome: [agreed, split]
