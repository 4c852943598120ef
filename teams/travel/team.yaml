description: Plans one to five days in Tokyo, with sights, what to pack, trains and a budget.
examples:
  - We have a morning in Ueno with our 5-year-old and it may rain. What should we see and bring?
  - How do two adults get from Shinjuku to the Skytree, and what will the day cost?
  - 大人2人と小学生1人で、渋谷から浅草へ半日観光します。予算1万円で、行き方と持ち物も教えてください。
  - 8월에 아이 둘과 신주쿠에서 우에노까지 가요. 볼거리와 준비물을 알려 주세요.
order: [sightseeing, packing, transport, budget]
tools: ./tools.ts
facts: facts
summary: leads
