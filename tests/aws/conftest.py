"""One emulated stack for the whole run, with the source services and the model on loopback."""

import json
import os
import subprocess
import sys
import uuid
from contextlib import closing

import pytest

from tests.judge.claude import ScriptedClaude
from tests.lookup.fakes import Site
from tools import ROOT
from tools.stack import loopback_services, running_stack


@pytest.fixture(scope="session")
def site():
    site = Site()
    yield site
    site.stop()


@pytest.fixture(scope="session")
def claude():
    with ScriptedClaude(None) as claude:
        yield claude


@pytest.fixture(scope="session")
def outside(site, claude):
    model = {name: value for name, value in claude.environment.items() if name != "ANTHROPIC_API_KEY"}
    return loopback_services(site.url) | model | {"STARPAGE_COURTLISTENER_URL": f"{site.url}/cl/"}


@pytest.fixture(scope="session")
def stack(outside):
    with running_stack({"ModelProvider": "claude", "WorkerConcurrency": "2"}, outside) as stack:
        secret = json.dumps({"ANTHROPIC_API_KEY": "from-the-secret"})
        stack.aws("secretsmanager").put_secret_value(SecretId=stack.outputs["ModelKeys"], SecretString=secret)
        yield stack


@pytest.fixture(scope="session")
def starpage(stack, outside, tmp_path_factory):
    """The command, on a machine that holds the example library and has loaded it into the stack."""
    home = {"STARPAGE_HOME": str(tmp_path_factory.mktemp("home")), "PATH": os.environ["PATH"]}

    def run(*arguments, **environment):
        command = [sys.executable, "-c", "from starpage.cli.main import main; main()", *map(str, arguments)]
        settings = home | outside | stack.environment | environment
        return subprocess.run(command, env=settings, stdin=subprocess.DEVNULL, capture_output=True, text=True)

    for arguments in (["library", "import", ROOT / "examples/library", "--offline"], ["load-stack", "starpage"]):
        done = run(*arguments)
        assert done.returncode == 0, done.stderr
    return run


@pytest.fixture
def matter():
    return uuid.uuid4().hex[:8]


@pytest.fixture
def client(stack, starpage, matter):
    with closing(stack.open_matter(matter)) as client:
        yield client


@pytest.fixture(scope="session")
def announcements(stack):
    """A queue subscribed to the stack's events, as a firm's own system would be."""
    sqs, events = stack.aws("sqs"), stack.aws("events")
    url = sqs.create_queue(QueueName="announcements")["QueueUrl"]
    arn = sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["QueueArn"])["Attributes"]["QueueArn"]
    grant = {"Effect": "Allow", "Principal": {"Service": "events.amazonaws.com"}, "Action": "sqs:SendMessage"}
    sqs.set_queue_attributes(
        QueueUrl=url, Attributes={"Policy": json.dumps({"Statement": [grant | {"Resource": arn}]})}
    )
    events.put_rule(Name="announcements", EventPattern=json.dumps({"source": ["starpage"]}))
    events.put_targets(Rule="announcements", Targets=[{"Id": "queue", "Arn": arn}])
    heard = []

    def of(job_id):
        for message in sqs.receive_message(QueueUrl=url, MaxNumberOfMessages=10).get("Messages", []):
            heard.append(json.loads(message["Body"])["detail"])
            sqs.delete_message(QueueUrl=url, ReceiptHandle=message["ReceiptHandle"])
        return [detail for detail in heard if detail["id"] == job_id]

    return of
