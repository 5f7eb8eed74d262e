"""Claude on loopback, answering from a script. It tests plumbing and says nothing of accuracy.

    with ScriptedClaude(lambda request: {"precis": "..."}) as claude:
        for name, value in claude.environment.items():
            monkeypatch.setenv(name, value)

A script returns a dict for the reply's JSON, or a Raw for anything else. Bedrock's route is served too.
"""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def model(self):
        return self.body.get("model") or self.path.split("/")[2]

    @property
    def system(self):
        return self.body["system"][0]["text"]

    @property
    def text(self):
        return "\n".join(block["text"] for block in self.body["messages"][0]["content"])

    @property
    def schema(self):
        return self.body["output_config"]["format"]["schema"]

    def field(self, name):
        found = re.search(f"<{name}>(.*?)</{name}>", self.text, re.DOTALL)
        return found and found[1]


@dataclass
class Raw:
    text: str = ""
    stop_reason: str = "end_turn"
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: bytes | None = None
    """Sent in place of a message."""


class ScriptedClaude(ThreadingHTTPServer):
    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.requests = []

    @property
    def environment(self):
        url = f"http://127.0.0.1:{self.server_port}"
        return {
            "ANTHROPIC_API_KEY": "scripted",
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_BEDROCK_BASE_URL": url,
            "STARPAGE_MODEL_LONGEST_WAIT": "0",
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.requests.append(request)
        reply = self.server.script(request)
        raw = reply if isinstance(reply, Raw) else Raw(json.dumps(reply))
        data = raw.body or json.dumps(_message(request, raw)).encode()
        try:
            self.send_response(raw.status)
            for name, value in {"content-type": "application/json", **raw.headers}.items():
                self.send_header(name, value)
            self.send_header("content-length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)
        except ConnectionError:
            pass  # The client timed out, as the script meant it to.

    def log_message(self, *_):
        pass


def _message(request, raw):
    if raw.status != 200:
        return {"type": "error", "error": {"type": "api_error", "message": raw.text}}
    return {
        "id": "msg_scripted",
        "type": "message",
        "role": "assistant",
        "model": request.model,
        "stop_reason": raw.stop_reason,
        "stop_sequence": None,
        "content": [{"type": "thinking", "thinking": "", "signature": ""}, {"type": "text", "text": raw.text}],
        "usage": {"input_tokens": len(request.system + request.text) // 4, "output_tokens": len(raw.text) // 4},
    }
