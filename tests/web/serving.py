"""`starpage serve` as a user runs it: a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx

from starpage.api.client import Client
from tools.stack import ROOT

BRIEF = ROOT / "examples/brief.md"
STARPAGE = [sys.executable, "-c", "from starpage.cli.main import main; main()"]


class Server:
    def __init__(self, process):
        self.process = process
        self.link = next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        self.url, _, self.code = self.link.partition("#code=")

    def client(self):
        """Uses up the link."""
        token = httpx.post(f"{self.url}token", content=self.code).json()["access_token"]
        return Client(self.url, "local", lambda: token)

    def kill(self):
        """Returns all that it printed after its link."""
        self.process.kill()
        return self.process.stdout.read()


@contextmanager
def serving(reviewer="associate", *options):
    command = [*STARPAGE, "serve", "--offline", "--port", "0", "--reviewer", reviewer, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield Server(process)
        finally:
            process.kill()
