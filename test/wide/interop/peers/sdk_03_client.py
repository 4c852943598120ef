"""Calls a deciding team with a2a-sdk 0.3, and prints what it saw. Arguments: the URL, the token, the binding."""

import asyncio
import json
import sys
from uuid import uuid4

import httpx
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.types import DataPart, Message, Part, Role, TaskIdParams, TaskQueryParams, TextPart

url, token, binding = sys.argv[1:]


async def main():
    http = httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60)
    card = await A2ACardResolver(http, url).get_agent_card()
    client = ClientFactory(ClientConfig(httpx_client=http, supported_transports=[binding])).create(card)

    async def send(part, **ids):
        message = Message(message_id=str(uuid4()), role=Role.user, parts=[Part(part)], **ids)
        return [task async for task, _ in client.send_message(message)][-1]

    asked = await send(TextPart(text="Shall we move?"))
    await send(DataPart(data={"verdict": "approve"}), task_id=asked.id)
    decided = await client.get_task(TaskQueryParams(id=asked.id))
    followed = await send(TextPart(text="And next year?"), context_id=asked.context_id)
    canceled = await client.cancel_task(TaskIdParams(id=followed.id))
    states = [task.status.state.value for task in (asked, decided, canceled)]
    # The SDK keeps each streamed chunk as a part of its own.
    answer = "".join(part.root.text for part in asked.artifacts[0].parts)
    scheme = card.security_schemes["bearer"].root.scheme
    print(json.dumps({"id": asked.id, "answer": answer, "states": states, "scheme": scheme}))


asyncio.run(main())
