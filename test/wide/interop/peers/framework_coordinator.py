"""A Microsoft Agent Framework coordinator whose tools are A2A agents. Arguments: the request, then their URLs."""

import asyncio
import json
import sys

from agent_framework import Agent
from agent_framework_a2a import A2AAgent
from agent_framework_openai import OpenAIChatCompletionClient

request, *urls = sys.argv[1:]


async def main():
    specialists = [A2AAgent(name=url.rsplit(".", 1)[1], description="A travel specialist.", url=url) for url in urls]
    coordinator = Agent(
        client=OpenAIChatCompletionClient(api_key="none"),
        instructions="You are the COORDINATOR.",
        tools=[specialist.as_tool() for specialist in specialists],
    )
    answer = await coordinator.run(request)

    session = specialists[0].create_session()
    await specialists[0].run(request, session=session)
    streamed = await specialists[0].run("And the day after?", session=session, stream=True).get_final_response()
    print(json.dumps({"answer": answer.text, "streamed": streamed.text, "context": session.service_session_id["context_id"]}))


asyncio.run(main())
