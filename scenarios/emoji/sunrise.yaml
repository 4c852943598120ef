name: emoji_sunrise
team: emoji
request: We finally reached the top of the mountain at sunrise.
expect:
  agents: [writer]
  outcome: [agreed, split]
