"""The real template and state machines, deployed to the emulator on loopback.

`python -m tools.stack` runs one for a developer until interrupted. It keeps nothing afterwards.
"""

import io
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import boto3
import httpx
from samtranslator.yaml_helper import yaml_parse  # type: ignore[import-untyped]

from starpage.api.client import Client
from starpage.model.submission import SignIn
from starpage.sources.online.settings import OnlineSettings
from tools import ROOT
from tools.smoke import add_machine, open_matter, until

NAME = "starpage"
ARTIFACTS = "artifacts"


def load_template() -> dict[str, Any]:
    template: dict[str, Any] = yaml_parse((ROOT / "template.yaml").read_text())
    return template


def loopback_services(url: str) -> dict[str, str]:
    """Settings that send every request for a source or a model to one address, each service under its own path."""
    services = (name for name in OnlineSettings.model_fields if name.endswith("_url"))
    sources = {f"STARPAGE_{name.upper()}": f"{url}/{name.removesuffix('_url')}/" for name in services}
    return {**sources, "ANTHROPIC_BASE_URL": url, "ANTHROPIC_BEDROCK_BASE_URL": url, "HF_HUB_OFFLINE": "1"}


@dataclass
class Stack:
    port: int
    folder: Path
    outputs: dict[str, str] = field(default_factory=dict)
    resources: dict[str, str] = field(default_factory=dict)
    """By logical id, the physical one."""
    _clients: dict[str, Any] = field(default_factory=dict)

    @property
    def endpoint(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def url(self) -> str:
        return f"{self.endpoint}/_aws/execute-api/{self.resources['Api']}/v1/"

    @property
    def environment(self) -> dict[str, str]:
        """What points an AWS client at the emulator."""
        return {
            "AWS_ENDPOINT_URL": self.endpoint,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    @cached_property
    def sign_in(self) -> SignIn:
        return SignIn(
            authorize_url=f"{self.endpoint}/oauth2/authorize",
            token_url=f"{self.endpoint}/oauth2/token",
            logout_url=f"{self.endpoint}/logout",
            client_id=self.resources["PeopleClient"],
            scope="starpage/api",
        )

    def aws(self, service: Any) -> Any:
        if service not in self._clients:
            self._clients[service] = boto3.Session("test", "test", region_name="us-east-1").client(
                service, endpoint_url=self.endpoint
            )
        return self._clients[service]

    def journal(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in (self.folder / "journal").read_text().split("\n")[:-1]]

    def deploy(self, template: dict[str, Any], parameters: Mapping[str, str]) -> None:
        """What `sam deploy` does, but that dependencies come from this environment and not from built layers."""
        self.aws("s3").create_bucket(Bucket=ARTIFACTS)
        for name, resource in list(template["Resources"].items()):
            properties = resource.get("Properties", {})
            if resource["Type"] == "AWS::S3::BucketPolicy":
                # These say only "TLS or nothing", and the emulator speaks plain HTTP on loopback.
                del template["Resources"][name]
            for uri in {"CodeUri", "ContentUri", "DefinitionUri"}.intersection(properties):
                path = ROOT / properties[uri]
                data = path.read_bytes() if path.is_file() else _zip(path, "python" if uri == "ContentUri" else "")
                self.aws("s3").put_object(Bucket=ARTIFACTS, Key=name, Body=data)
                properties[uri] = f"s3://{ARTIFACTS}/{name}"
        cloudformation = self.aws("cloudformation")
        cloudformation.create_stack(
            StackName=NAME,
            TemplateBody=json.dumps(template, separators=(",", ":")),
            Parameters=[{"ParameterKey": key, "ParameterValue": value} for key, value in parameters.items()],
            Capabilities=["CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"],
        )

        def settled() -> Any:
            (stack,) = cloudformation.describe_stacks(StackName=NAME)["Stacks"]
            return None if stack["StackStatus"].endswith("IN_PROGRESS") else stack

        stack = until(settled)
        if stack["StackStatus"] != "CREATE_COMPLETE":
            raise RuntimeError(f"The stack did not deploy: {stack.get('StackStatusReason')}")
        self.outputs = {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}
        pages = cloudformation.get_paginator("list_stack_resources").paginate(StackName=NAME)
        listed = (resource for page in pages for resource in page["StackResourceSummaries"])
        self.resources = {resource["LogicalResourceId"]: resource["PhysicalResourceId"] for resource in listed}
        self._sign_in_on_loopback()

    def _sign_in_on_loopback(self) -> None:
        """The template names AWS's own hosts for signing in and for coming back."""
        parameter, cognito = self.resources["SignInParameter"], self.aws("cognito-idp")
        self.aws("ssm").put_parameter(Name=parameter, Value=self.sign_in.model_dump_json(), Overwrite=True)
        ids = {"UserPoolId": self.outputs["UserPool"], "ClientId": self.sign_in.client_id}
        client = cognito.describe_user_pool_client(**ids)["UserPoolClient"]
        kept = {name: value for name, value in client.items() if name.startswith(("AllowedOAuth", "Supported"))}
        cognito.update_user_pool_client(
            **ids, **kept, CallbackURLs=[self.url, *client["CallbackURLs"]], LogoutURLs=[self.url]
        )

    def add_person(self, name: str, *, admin: bool = False) -> str:
        """Returns their password."""
        cognito, password = self.aws("cognito-idp"), f"Aa1-{secrets.token_hex(8)}"
        user = {"UserPoolId": self.outputs["UserPool"], "Username": name}
        cognito.admin_create_user(**user, MessageAction="SUPPRESS", TemporaryPassword=password)
        cognito.admin_set_user_password(**user, Password=password, Permanent=True)
        if admin:
            cognito.admin_add_user_to_group(**user, GroupName="administrators")
        return password

    def add_machine(self, *scopes: str) -> tuple[str, str]:
        """Returns its client id and secret."""
        return add_machine(self.aws("cognito-idp"), self.outputs["UserPool"], *scopes)

    def open_matter(self, matter: str, *members: str) -> Client:
        """A new matter, and a client that is a member of it and an administrator."""
        return open_matter(self.url, *self.add_machine("starpage/admin"), matter, *members)


@contextmanager
def running_stack(
    parameters: Mapping[str, str],
    environment: Mapping[str, str] | None = None,
    template: dict[str, Any] | None = None,
) -> Iterator[Stack]:
    """`environment` reaches every function. Unless it says otherwise, outside services are a closed port."""
    with tempfile.TemporaryDirectory(prefix="starpage-stack-") as folder, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            stack = Stack(free.getsockname()[1], Path(folder))
        # Functions inherit all of this, so none of the developer's own keys is passed on.
        settings = {
            "PATH": os.environ["PATH"],
            "HOME": folder,
            "TMPDIR": folder,
            "JOURNAL": f"{folder}/journal",
            "BIND_HOST": "127.0.0.1",
            "MINISTACK_HOST": "127.0.0.1",
            "GATEWAY_PORT": str(stack.port),
            "AUTH": "true",
            "IOT_MTLS_ENABLED": "0",
            "SFTP_ENABLED": "0",
            "DOCKER_HOST": f"unix://{folder}/no-docker",
            **stack.environment,
            **loopback_services(f"http://127.0.0.1:{closed.getsockname()[1]}"),
            **(environment or {}),
        }
        command = [sys.executable, str(ROOT / "tools/emulator.py")]
        with (
            (stack.folder / "log").open("wb") as log,
            subprocess.Popen(command, env=settings, stdout=log, stderr=log, start_new_session=True) as emulator,
        ):
            try:
                until(lambda: _healthy(stack, emulator))
                stack.deploy(template or load_template(), parameters)
                yield stack
            finally:
                # The whole group, since each warm function is a process of its own.
                with suppress(ProcessLookupError):
                    os.killpg(emulator.pid, signal.SIGKILL)


def _healthy(stack: Stack, emulator: subprocess.Popen[bytes]) -> bool:
    if emulator.poll() is not None:
        raise RuntimeError(f"The emulator stopped:\n{(stack.folder / 'log').read_text()}")
    with suppress(httpx.TransportError):
        return httpx.get(f"{stack.endpoint}/_ministack/health").is_success
    return False


def _zip(folder: Path, under: str) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for file in folder.rglob("*"):
            if file.is_file() and "__pycache__" not in file.parts:
                archive.write(file, under / file.relative_to(folder))
    return data.getvalue()


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with running_stack({"Offline": "true"}) as stack, suppress(KeyboardInterrupt):
        password, (client_id, secret) = stack.add_person("developer", admin=True), stack.add_machine()
        stack.open_matter("demo", "developer", f"client:{client_id}").close()
        exports = {"STARPAGE_URL": stack.url, "STARPAGE_CLIENT_ID": client_id, "STARPAGE_CLIENT_SECRET": secret}
        print(f"{stack.url} is up, offline. Sign in as developer with {password}. Ctrl-C stops it and erases it.\n")
        print(*(f"export {name}={value}" for name, value in (stack.environment | exports).items()), sep="\n")
        print(f"starpage load-stack {NAME}\nstarpage submit examples/brief.md --matter demo --out build", flush=True)
        signal.pause()


if __name__ == "__main__":
    main()
