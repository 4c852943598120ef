name: claims_late_notice
team: claims
request: This storm claim was reported late. Can we still pay it?
attach: [files/roof-claim.txt]
expect:
  agents: [legal, customer, business]
  tools: [lookup_deadlines, search_documents]
  contains: [policy.md, late]
  stances:
    legal: [pay, need_information]
    customer: pay
    business: [pay, need_information]
  outcome: [agreed, split]
