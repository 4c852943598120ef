"""Calls a deciding team with a2a-sdk 1.x, and prints what it saw. Arguments: the URL, the token, the binding."""

import asyncio
import json
import sys
from uuid import uuid4

import httpx
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.helpers import new_data_part
from a2a.types import CancelTaskRequest, GetTaskRequest, ListTasksRequest, Message, Part, Role, SendMessageRequest, TaskState

url, token, binding = sys.argv[1:]


async def main():
    http = httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60)
    card = await A2ACardResolver(http, url).get_agent_card()
    client = ClientFactory(ClientConfig(httpx_client=http, supported_protocol_bindings=[binding])).create(card)

    async def send(part, **ids):
        message = Message(message_id=str(uuid4()), role=Role.ROLE_USER, parts=[part], **ids)
        events = [event async for event in client.send_message(SendMessageRequest(message=message))]
        return await client.get_task(GetTaskRequest(id=events[0].task.id))

    asked = await send(Part(text="Shall we move?"))
    decided = await send(new_data_part({"verdict": "approve"}), task_id=asked.id)
    followed = await send(Part(text="And next year?"), context_id=asked.context_id)
    canceled = await client.cancel_task(CancelTaskRequest(id=followed.id))
    listed = await client.list_tasks(ListTasksRequest(context_id=asked.context_id))
    assert [task.id for task in listed.tasks] == [followed.id, asked.id]
    states = [TaskState.Name(task.status.state)[11:].lower().replace("_", "-") for task in (asked, decided, canceled)]
    scheme = card.security_schemes["bearer"].http_auth_security_scheme.scheme
    print(json.dumps({"id": asked.id, "answer": asked.artifacts[0].parts[0].text, "states": states, "scheme": scheme}))


asyncio.run(main())
