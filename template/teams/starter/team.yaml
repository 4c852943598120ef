# Each *.md file in this folder is a specialist. Change anything: the next turn reads it.
description: Checks an expense claim against the company's policy.
examples:
  - May I claim 180 EUR for a hotel night and 45 EUR for a taxi, and who approves it?
tools: ./tools.ts
facts: facts # the zod object of that name in tools.ts
summary: leads # each specialist's first sentence; brief or full: the model writes a summary
route: all # auto: consult only those whom a request needs
review: false # true: the specialists check one another
# stances: [approve, reject, need_information]
# labels: { need_information: { en: need information, ja: 追加確認, ko: 추가 확인 } } # what people read for a stance or a fact
# decision: true # wait for a person
