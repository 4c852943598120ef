"""An a2a-sdk 1.x agent. Arguments: the binding, and "scripted", "framework" or "framework-stream"."""

import sys

from a2a.helpers import new_task_from_user_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, Part
from starlette.applications import Starlette
from weather import URL, pieces, serve

binding, kind = sys.argv[1:]


class Weather(AgentExecutor):
    async def execute(self, context, queue):
        task = new_task_from_user_message(context.message)
        await queue.enqueue_event(task)
        updater = TaskUpdater(queue, task.id, task.context_id)
        await updater.start_work(updater.new_agent_message([Part(text="Looking at the sky.")]))
        for piece, append in pieces(context.get_user_input()):
            await updater.add_artifact([Part(text=piece)], artifact_id="forecast", append=append)
        await updater.complete()

    async def cancel(self, context, queue):
        await TaskUpdater(queue, context.task_id, context.context_id).cancel()


def framework():
    from agent_framework import Agent
    from agent_framework_a2a import A2AExecutor
    from agent_framework_openai import OpenAIChatCompletionClient

    agent = Agent(client=OpenAIChatCompletionClient(api_key="none"), instructions="You forecast the weather.")
    return A2AExecutor(agent, stream=kind == "framework-stream")


card = AgentCard(
    name="weather",
    description="Forecasts the weather.",
    version="1",
    supported_interfaces=[AgentInterface(url=URL, protocol_binding=binding, protocol_version="1.0")],
    capabilities=AgentCapabilities(streaming=True),
)
executor = Weather() if kind == "scripted" else framework()
handler = DefaultRequestHandler(agent_executor=executor, task_store=InMemoryTaskStore(), agent_card=card)
routes = create_jsonrpc_routes(handler, "/") if binding == "JSONRPC" else create_rest_routes(handler)
serve(Starlette(routes=[*create_agent_card_routes(card), *routes]))
