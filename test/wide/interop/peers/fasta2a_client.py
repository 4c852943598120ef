"""Asks an agent with FastA2A's client, of either version, and prints the answers. Arguments: the URL, the token."""

import asyncio
import json
import sys
from importlib.metadata import version
from uuid import uuid4

import httpx
from fasta2a.client import A2AClient

url, token = sys.argv[1:]
is_old = version("fasta2a").startswith("0.")


def message():
    said = {"role": "user", "message_id": str(uuid4()), "parts": [{"text": "Shall we move?"}]}
    return {**said, "kind": "message", "parts": [{"kind": "text", **said["parts"][0]}]} if is_old else said


async def main():
    client = A2AClient(url, httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60))
    result = (await client.send_message(message()))["result"]
    task = (await client.get_task((result if is_old else result["task"])["id"]))["result"]
    seen = {"id": task["id"], "answer": task["artifacts"][0]["parts"][0]["text"]}
    if not is_old:
        events = [event["result"] async for event in client.stream_message(message())]
        assert events[-1]["status_update"]["status"]["state"] == "completed"
    print(json.dumps(seen))


asyncio.run(main())
