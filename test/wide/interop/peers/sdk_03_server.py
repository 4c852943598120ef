"""An a2a-sdk 0.3 agent. Argument: the binding."""

import sys

from a2a.server.agent_execution import AgentExecutor
from a2a.server.apps import A2ARESTFastAPIApplication, A2AStarletteApplication
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, Part, TextPart
from a2a.utils import new_task
from weather import URL, pieces, serve

binding = sys.argv[1]


class Weather(AgentExecutor):
    async def execute(self, context, queue):
        task = new_task(context.message)
        await queue.enqueue_event(task)
        updater = TaskUpdater(queue, task.id, task.context_id)
        for piece, append in pieces(context.get_user_input()):
            await updater.add_artifact([Part(TextPart(text=piece))], artifact_id="forecast", append=append)
        await updater.complete()

    async def cancel(self, context, queue):
        await TaskUpdater(queue, context.task_id, context.context_id).cancel()


card = AgentCard(
    name="weather",
    description="Forecasts the weather.",
    version="1",
    url=URL,
    preferred_transport=binding,
    capabilities=AgentCapabilities(streaming=True),
    default_input_modes=["text/plain"],
    default_output_modes=["text/plain"],
    skills=[],
)
application = A2AStarletteApplication if binding == "JSONRPC" else A2ARESTFastAPIApplication
serve(application(card, DefaultRequestHandler(Weather(), InMemoryTaskStore())).build())
