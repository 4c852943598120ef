"""What each scripted peer says, and how it listens. It knows nothing of Plenum but the text that it is sent."""

import json
import re
import socket

import uvicorn

listener = socket.create_server(("127.0.0.1", 0))
URL = f"http://127.0.0.1:{listener.getsockname()[1]}"


def reply(text):
    if "Review the opinion of" in text:
        peers = re.findall(r"^Opinion of (\w+)", text, re.M)
        return json.dumps({peer: {"reason": "It suits the weather.", "verdict": "agree"} for peer in peers})
    if '"action"' in text:
        return json.dumps({"reply": "I added the wind.", "action": "revise"})
    return "Expect rain and wind." if "Objections to it" in text else "Expect rain."


def pieces(text):
    return [(piece, index > 0) for index, piece in enumerate(re.findall(r"\S+\s*", reply(text)))]


def serve(app):
    print(URL, flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])
