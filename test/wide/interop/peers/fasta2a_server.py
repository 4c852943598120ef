"""A FastA2A agent, of either version."""

import asyncio
from contextlib import asynccontextmanager
from importlib.metadata import version

from fasta2a import FastA2A, Worker
from fasta2a.broker import InMemoryBroker
from fasta2a.storage import InMemoryStorage
from weather import URL, reply, serve

kind = {"kind": "text"} if version("fasta2a").startswith("0.") else {}


class Weather(Worker):
    async def run_task(self, params):
        await self.storage.update_task(params["id"], state="working")
        await asyncio.sleep(0.1)
        artifacts = self.build_artifacts(reply(params["message"]["parts"][0]["text"]))
        await self.storage.update_task(params["id"], state="completed", new_artifacts=artifacts)

    async def cancel_task(self, params):
        await self.storage.update_task(params["id"], state="canceled")

    def build_message_history(self, history):
        return history

    def build_artifacts(self, result):
        return [{"artifact_id": "forecast", "parts": [{**kind, "text": result}]}]


storage, broker = InMemoryStorage(), InMemoryBroker()


@asynccontextmanager
async def lifespan(app):
    async with app.task_manager, Weather(broker=broker, storage=storage).run():
        yield


serve(FastA2A(storage=storage, broker=broker, lifespan=lifespan, url=URL))
