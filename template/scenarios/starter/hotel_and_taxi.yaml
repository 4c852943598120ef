team: "starter"
request: May I claim 180 EUR for a hotel night and 45 EUR for a taxi, and who approves it?
expect:
  agents: [finance, policy]
  tools: [approval, search_documents]
  contains: ["225", "160"]
